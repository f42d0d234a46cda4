//! A check of a module that is quick enough for fuzzing: rspirv reads it by SPIR-V's grammar, each id is
//! defined once, each use is dominated by its definition, and each phi names its block's predecessors.

use std::collections::{BTreeSet, HashMap, HashSet};

use rspirv::dr::{Function, Instruction};
use rspirv::spirv::Op;

fn uses(instruction: &Instruction) -> impl Iterator<Item = u32> {
    instruction.operands.iter().filter_map(|operand| operand.id_ref_any()).chain(instruction.result_type)
}

pub fn check(words: &[u32]) {
    let module = rspirv::dr::load_words(words).expect("the module does not follow SPIR-V's grammar");
    let mut defined = HashSet::new();
    for id in module.all_inst_iter().filter_map(|instruction| instruction.result_id) {
        assert!((1..words[3]).contains(&id) && defined.insert(id), "%{id} is out of bounds or defined twice");
    }
    for id in module.all_inst_iter().flat_map(uses) {
        assert!(defined.contains(&id), "%{id} is used but not defined");
    }
    assert_eq!(module.entry_points.len(), 1);
    let mut visible: HashSet<_> = module.global_inst_iter().filter_map(|global| global.result_id).collect();
    visible.extend(module.functions.iter().filter_map(Function::def_id));
    module.functions.iter().for_each(|function| check_function(function, &visible));
}

fn check_function(function: &Function, globals: &HashSet<u32>) {
    let labels: HashMap<u32, usize> =
        function.blocks.iter().filter_map(|block| block.label_id()).zip(0..).collect();
    let mut predecessors = vec![BTreeSet::new(); labels.len()];
    // By id: the block that defines it, and its place there.
    let mut homes: HashMap<_, _> =
        function.parameters.iter().filter_map(|parameter| Some((parameter.result_id?, (0, 0)))).collect();
    for (index, block) in function.blocks.iter().enumerate() {
        let targets = block.instructions.last().into_iter().flat_map(uses).filter_map(|id| labels.get(&id));
        for &target in targets {
            predecessors[target].insert(index);
        }
        homes.extend(
            block
                .instructions
                .iter()
                .zip(1..)
                .filter_map(|(instruction, at)| Some((instruction.result_id?, (index, at)))),
        );
    }

    // Blocks stand in an order in which only the back edges of loops lead upwards, so one pass will do.
    let mut dominators: Vec<Option<usize>> = vec![Some(0)];
    for (index, from) in predecessors.iter().enumerate().skip(1) {
        let reached = from.range(..index).copied().filter(|&block| dominators[block].is_some());
        dominators.push(reached.reduce(|a, b| common_dominator(&dominators, a, b)));
    }
    let check_use = |id: u32, block: usize, at: usize| {
        if dominators[block].is_some() && !globals.contains(&id) && !labels.contains_key(&id) {
            let &(home, place) =
                homes.get(&id).unwrap_or_else(|| panic!("%{id} belongs to another function"));
            let dominates =
                if home == block { place < at } else { common_dominator(&dominators, home, block) == home };
            assert!(dominates, "the definition of %{id} does not dominate a use");
        }
    };
    for (index, block) in function.blocks.iter().enumerate() {
        for (instruction, at) in block.instructions.iter().zip(1..) {
            let ids: Vec<_> = uses(instruction).collect();
            if instruction.class.opcode != Op::Phi {
                ids.into_iter().for_each(|id| check_use(id, index, at));
                continue;
            }
            let mut parents: Vec<_> = ids.chunks_exact(2).map(|pair| (labels[&pair[1]], pair[0])).collect();
            parents.iter().for_each(|&(parent, value)| check_use(value, parent, usize::MAX));
            parents.sort_unstable();
            assert!(
                parents.iter().map(|(parent, _)| parent).eq(&predecessors[index]),
                "a phi misses a predecessor"
            );
        }
    }
}

fn common_dominator(dominators: &[Option<usize>], mut a: usize, mut b: usize) -> usize {
    while a != b {
        let later = if a > b { &mut a } else { &mut b };
        *later = dominators[*later].unwrap_or(0);
    }
    a
}
