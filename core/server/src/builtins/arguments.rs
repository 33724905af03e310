//! A built-in's arguments and its result.

use temblor_base::Vec3;
use temblor_quakec::{Entity, EntityRef, StringRef, Vm};

pub(super) trait Arguments {
    fn float_arg(&self, index: usize) -> f32;
    fn vector_arg(&self, index: usize) -> Vec3;
    fn string_arg(&self, index: usize) -> StringRef;
    fn text_arg(&self, index: usize) -> &[u8];
    fn entity_arg(&self, index: usize) -> Entity;
    /// No entity is the world.
    fn return_entity(&mut self, entity: Option<Entity>);
    fn return_bool(&mut self, truth: bool);
    fn return_first_arg(&mut self);
}

impl Arguments for Vm<'_> {
    #[inline]
    fn float_arg(&self, index: usize) -> f32 {
        self.argument(index)
    }

    #[inline]
    fn vector_arg(&self, index: usize) -> Vec3 {
        self.argument(index)
    }

    #[inline]
    fn string_arg(&self, index: usize) -> StringRef {
        self.argument(index)
    }

    fn text_arg(&self, index: usize) -> &[u8] {
        self.string(self.argument(index))
    }

    #[inline]
    fn entity_arg(&self, index: usize) -> Entity {
        self.resolve(self.argument(index))
    }

    fn return_entity(&mut self, entity: Option<Entity>) {
        self.set_result(EntityRef::from(entity.unwrap_or(Entity::WORLD)));
    }

    fn return_bool(&mut self, truth: bool) {
        self.set_result(f32::from(truth));
    }

    fn return_first_arg(&mut self) {
        self.set_result(self.string_arg(0));
    }
}
