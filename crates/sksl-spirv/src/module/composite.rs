//! Builds composites and takes them apart, looking through earlier instructions that did the reverse.

use smallvec::SmallVec;
use spirv::Op;

use super::builder::{Id, Module, NONE, ValueType};

/// How far a search goes back through insertions, which keeps long chains of them linear.
const LOOK_BACK: usize = 16;

/// Where a component of a vector comes from.
#[derive(Clone, Copy, PartialEq)]
enum Lane {
    Scalar(Id),
    Of(Id, u32),
}

type Lanes = SmallVec<[Lane; 4]>;
type Words = SmallVec<[u32; 6]>;

impl Module {
    fn width_of(&self, value: Id) -> u32 {
        self.width(self.type_of(value).id) as u32
    }

    /// A scalar as a lane: that of the vector that it was extracted from, if it was.
    fn scalar_lane(&self, scalar: Id) -> Lane {
        match *self.operands(scalar) {
            [vector, index]
                if self.op(scalar) == Op::CompositeExtract && self.is_vector(self.type_of(vector).id) =>
            {
                Lane::Of(vector, index)
            }
            _ => Lane::Scalar(scalar),
        }
    }

    /// The origin of one component of `vector`.
    fn lane(&self, mut vector: Id, mut index: u32) -> Lane {
        for _ in 0..LOOK_BACK {
            match (self.op(vector), self.operands(vector)) {
                (Op::VectorShuffle, &[first, second, ref picks @ ..]) => {
                    let (pick, width) = (picks[index as usize], self.width_of(first));
                    (vector, index) = if pick < width { (first, pick) } else { (second, pick - width) };
                }
                (Op::CompositeInsert, &[scalar, _, at]) if at == index => return self.scalar_lane(scalar),
                (Op::CompositeInsert, &[_, older, _]) => vector = older,
                (Op::ConstantComposite | Op::CompositeConstruct, parts) => {
                    for &part in parts {
                        match self.width_of(part) {
                            width if index >= width => index -= width,
                            1 => return self.scalar_lane(part),
                            _ => {
                                vector = part;
                                break;
                            }
                        }
                    }
                }
                _ => break,
            }
        }
        Lane::Of(vector, index)
    }

    fn push_lanes(&self, value: Id, lanes: &mut Lanes) {
        match self.width_of(value) {
            1 => lanes.push(self.scalar_lane(value)),
            width => (0..width).for_each(|index| lanes.push(self.lane(value, index))),
        }
    }

    /// The vector of these lanes, if it takes at most one instruction.
    fn assemble(&mut self, ty: ValueType, lanes: &[Lane]) -> Option<Id> {
        let (mut scalars, mut sources) = (Words::new(), SmallVec::<[Id; 4]>::new());
        for &lane in lanes {
            match lane {
                Lane::Scalar(scalar) => scalars.push(scalar),
                Lane::Of(vector, _) if !sources.contains(&vector) => sources.push(vector),
                Lane::Of(..) => {}
            }
        }
        let are_constant = scalars.iter().all(|&scalar| self.is_constant(scalar));
        let (first, second) = match (&sources[..], &scalars[..]) {
            ([], _) if are_constant => return Some(self.global(Op::ConstantComposite, ty.id, &scalars)),
            ([], _) => return Some(self.pure(Op::CompositeConstruct, ty, &scalars)),
            (&[only], [])
                if lanes.iter().copied().eq((0..self.width_of(only)).map(|index| Lane::Of(only, index))) =>
            {
                return Some(only);
            }
            (&[only], []) => (only, only),
            (&[first, second], []) => (first, second),
            (&[only], &[filler, ..]) if are_constant => {
                let constants =
                    lanes.iter().map(|lane| if let Lane::Scalar(scalar) = *lane { scalar } else { filler });
                (only, self.global(Op::ConstantComposite, ty.id, &constants.collect::<Words>()))
            }
            _ => return None,
        };
        let (mut operands, width) = (Words::from_slice(&[first, second]), self.width_of(first));
        operands.extend(lanes.iter().zip(0..).map(|(&lane, at)| match lane {
            Lane::Of(vector, index) if vector == first => index,
            Lane::Of(_, index) => width + index,
            Lane::Scalar(_) => width + at,
        }));
        Some(self.pure(Op::VectorShuffle, ty, &operands))
    }

    /// A composite of `parts`. Those of a vector may be vectors themselves.
    pub fn construct(&mut self, ty: ValueType, parts: &[Id]) -> Id {
        let is_vector = self.is_vector(ty.id);
        if self.optimize && is_vector {
            let mut lanes = Lanes::new();
            parts.iter().for_each(|&part| self.push_lanes(part, &mut lanes));
            if let Some(vector) = self.assemble(ty, &lanes) {
                return vector;
            }
        } else if parts.iter().all(|&part| self.is_constant(part))
            && (!is_vector || parts.len() == self.width(ty.id))
        {
            return self.global(Op::ConstantComposite, ty.id, parts);
        }
        self.pure(Op::CompositeConstruct, ty, parts)
    }

    /// A vector full of `scalar`, or with a scalar type `scalar` itself.
    pub fn splat(&mut self, ty: ValueType, scalar: Id) -> Id {
        match self.width(ty.id) {
            1 => scalar,
            width if self.is_constant(scalar) => {
                self.global(Op::ConstantComposite, ty.id, &[scalar; 4][..width])
            }
            width => self.construct(ty, &[scalar; 4][..width]),
        }
    }

    /// Components of two vectors, numbered through both.
    pub fn shuffle(&mut self, ty: ValueType, first: Id, second: Id, picks: &[u8]) -> Id {
        if let [only] = *picks {
            return self.extract(ty.relaxed, first, only.into());
        }
        let width = self.width_of(first);
        let lane = |&pick: &u8| {
            if u32::from(pick) < width {
                self.lane(first, pick.into())
            } else {
                self.lane(second, u32::from(pick) - width)
            }
        };
        let lanes = self.optimize.then(|| picks.iter().map(lane).collect::<Lanes>());
        lanes.and_then(|lanes| self.assemble(ty, &lanes)).unwrap_or_else(|| {
            let operands: Words =
                [first, second].into_iter().chain(picks.iter().map(|&pick| pick.into())).collect();
            self.pure(Op::VectorShuffle, ty, &operands)
        })
    }

    /// A member, element, column or component.
    pub fn extract(&mut self, relaxed: bool, mut composite: Id, mut index: u32) -> Id {
        let whole = self.type_of(composite).id;
        let ty = ValueType { id: self.part_type(whole, index), relaxed };
        if !self.optimize {
            return self.pure(Op::CompositeExtract, ty, &[composite, index]);
        }
        if self.is_vector(whole) {
            match self.lane(composite, index) {
                Lane::Scalar(scalar) => return scalar,
                Lane::Of(vector, lane) => (composite, index) = (vector, lane),
            }
        } else {
            for _ in 0..LOOK_BACK {
                match (self.op(composite), self.operands(composite)) {
                    (Op::ConstantComposite | Op::CompositeConstruct, parts) => return parts[index as usize],
                    (Op::ConstantNull, _) => return self.zero(ty.id),
                    (Op::CompositeInsert, &[part, _, at]) if at == index => return part,
                    (Op::CompositeInsert, &[_, older, _]) => composite = older,
                    _ => break,
                }
            }
        }
        self.pure(Op::CompositeExtract, ty, &[composite, index])
    }

    /// `composite` with one part replaced.
    pub fn insert(&mut self, ty: ValueType, composite: Id, index: u32, part: Id) -> Id {
        if self.optimize && self.is_vector(ty.id) {
            let mut lanes = Lanes::new();
            self.push_lanes(composite, &mut lanes);
            lanes[index as usize] = self.scalar_lane(part);
            if let Some(vector) = self.assemble(ty, &lanes) {
                return vector;
            }
        } else if let Some(mut parts) = self.few_parts(composite).filter(|_| self.optimize) {
            parts[index as usize] = part;
            return self.construct(ty, &parts);
        }
        self.pure(Op::CompositeInsert, ty, &[part, composite, index])
    }

    /// The parts of a small matrix, array or struct that was made from them.
    fn few_parts(&mut self, composite: Id) -> Option<SmallVec<[Id; 8]>> {
        let ty = self.type_of(composite).id;
        let count = match (self.op(composite), self.op(ty)) {
            (Op::ConstantComposite | Op::CompositeConstruct, _) => self.operands(composite).len() as u32,
            (Op::ConstantNull, Op::TypeStruct) => self.operands(ty).len() as u32,
            (Op::ConstantNull, _) => self.bits(self.operands(ty)[1])?,
            _ => return None,
        };
        (count <= 8).then(|| (0..count).map(|index| self.extract(false, composite, index)).collect())
    }

    /// One of two scalars or vectors, by a `bool` or by a vector of them.
    pub fn select(&mut self, ty: ValueType, mut test: Id, then: Id, otherwise: Id) -> Id {
        if self.optimize {
            match (self.bits(test), self.op(ty.id), self.bits(then), self.bits(otherwise)) {
                (Some(1), ..) => return then,
                _ if then == otherwise => return then,
                (Some(_), ..) => return otherwise,
                (_, Op::TypeBool, Some(0), Some(1)) => return self.apply(Op::LogicalNot, ty, &[test]),
                (_, Op::TypeBool, _, Some(0)) => return self.apply(Op::LogicalAnd, ty, &[test, then]),
                (_, Op::TypeBool, Some(1), _) => return self.apply(Op::LogicalOr, ty, &[test, otherwise]),
                _ if otherwise == test => return self.apply(Op::LogicalAnd, ty, &[test, then]),
                _ if then == test => return self.apply(Op::LogicalOr, ty, &[test, otherwise]),
                _ => {}
            }
        }
        let width = self.width(ty.id) as u32;
        if width != self.width_of(test) {
            let scalar = self.bool_type();
            let tests = self.global(Op::TypeVector, NONE, &[scalar, width]);
            test = self.splat(tests.into(), test);
        }
        self.pure(Op::Select, ty, &[test, then, otherwise])
    }
}
