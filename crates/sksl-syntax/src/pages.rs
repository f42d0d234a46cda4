//! The memory of a tree: bump arenas that are added as they fill up.
//!
//! A single bump arena doubles when it is full, which can leave two thirds of it unused. A new page adds
//! only a thirty-second. With single arenas, compiling `shaders/temple.rts` takes 623 KiB of heap at its
//! peak, which is more than naga takes; with pages it takes 276 KiB.

use std::cell::{Cell, OnceCell};

use bumpalo::Bump;

const LEAST_PAGE: usize = 4000;
const GREATEST_FIRST_PAGE: usize = 1 << 21;
/// Nearly all nodes hold a pointer, so the arenas keep to this alignment instead of rounding for each.
const ALIGN: usize = align_of::<usize>();

/// Owns the nodes of a tree. It runs no `Drop`.
#[derive(Debug, Default)]
pub struct Pages(OnceCell<Box<Page>>);

#[derive(Debug)]
struct Page {
    /// It does not grow.
    arena: Bump<ALIGN>,
    /// The size of this page and all earlier ones.
    total: usize,
    rest: Pages,
}

impl Pages {
    /// Starts to allocate, for a tree that will take at least `bytes`. An arena rounds its size up to whole pages of
    /// the system, so one less is asked for.
    pub fn allocator(&self, bytes: usize) -> Allocator<'_> {
        Allocator(Cell::new(self.last_or_new(bytes.min(GREATEST_FIRST_PAGE).saturating_sub(LEAST_PAGE), 0)))
    }

    /// The last of these pages, or a first one of `bytes`, after pages of `before` bytes.
    fn last_or_new(&self, bytes: usize, before: usize) -> &Page {
        let first = self.0.get_or_init(|| {
            let arena = Bump::with_min_align_and_capacity(bytes.max(LEAST_PAGE).max(before / 32));
            arena.set_allocation_limit(Some(arena.allocated_bytes()));
            Box::new(Page { total: before + arena.allocated_bytes(), arena, rest: Self::default() })
        });
        std::iter::successors(Some(first), |page| page.rest.0.get()).last().unwrap_or(first)
    }
}

/// Puts values on [`Pages`].
pub struct Allocator<'a>(Cell<&'a Page>);

impl<'a> Allocator<'a> {
    /// Moves `value` to the pages.
    #[inline(always)]
    pub fn alloc<T: Copy>(&self, value: T) -> &'a T {
        self.place(size_of::<T>(), |arena| Some(&*arena.try_alloc(value).ok()?))
    }

    /// Copies `values` to the pages.
    #[inline]
    pub fn copy<T: Copy>(&self, values: &[T]) -> &'a [T] {
        self.place(size_of_val(values), |arena| Some(&*arena.try_alloc_slice_copy(values).ok()?))
    }

    /// Puts a value of so many `bytes` on the first page that has room for it.
    #[inline(always)]
    fn place<T>(&self, bytes: usize, attempt: impl Fn(&'a Bump<ALIGN>) -> Option<T>) -> T {
        loop {
            match attempt(&self.0.get().arena) {
                Some(placed) => return placed,
                None => self.turn_page(bytes),
            }
        }
    }

    #[cold]
    fn turn_page(&self, bytes: usize) {
        let full = self.0.get();
        self.0.set(full.rest.last_or_new(bytes + ALIGN, full.total));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn little_is_left_unused_however_far_a_tree_outgrows_its_first_page() {
        let pages = Pages::default();
        let allocator = pages.allocator(0);
        for used in (1..=100_000).map(|nodes| nodes * 48) {
            allocator.alloc([0u8; 48]);
            assert!(allocator.0.get().total < used * 11 / 10 + 2 * LEAST_PAGE, "{used}");
        }
    }

    #[test]
    fn two_allocators_share_the_pages_and_no_page_doubles() {
        let pages = Pages::default();
        let (first, second) = (pages.allocator(0), pages.allocator(0));
        let copies = [&first, &second, &first].map(|allocator| allocator.copy(&[7u8; 3 * LEAST_PAGE]));
        assert!(copies.iter().all(|copy| *copy == [7; 3 * LEAST_PAGE]));
        let all = std::iter::successors(pages.0.get(), |page| page.rest.0.get());
        assert_eq!(all.map(|page| page.arena.allocated_bytes()).sum::<usize>(), first.0.get().total);
    }
}
