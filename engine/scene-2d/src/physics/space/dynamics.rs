//! Rigid bodies, which rapier moves. Its world has a twin of every body, and of the tiles that a
//! rigid body has come near.

use std::rc::Rc;

use glam::{DAffine2, DMat2, DVec2, IVec2};
use pyssel_scene::{NodeId, Tree};
use rapier2d::prelude::{
    ActiveHooks, CoefficientCombineRule, ColliderBuilder, ColliderHandle, Group, InteractionGroups,
    InteractionTestMode, PhysicsWorld, Pose, RigidBody, RigidBodyBuilder, RigidBodyHandle,
    RigidBodyType, SharedShape,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::surfaces::{Surface, Surfaces};
use super::{Kind, Object, Overlaps, Space};
use crate::physics::Part;
use crate::{RigidBody2D, Tree2D};

/// The pixels that rapier takes for a metre, in judging what is small and what is slow.
const METRE: f32 = 32.0;
/// Tiles are twinned this far ahead of a body, beyond what it covers in a step.
const LOOK_AHEAD: f64 = 8.0;

pub struct Dynamics {
    world: PhysicsWorld,
    twins: FxHashMap<NodeId, Twin>,
    /// For each layer, the cells that have twins, and those twins in the order they were made.
    tiles: FxHashMap<NodeId, (FxHashSet<IVec2>, Vec<ColliderHandle>)>,
    surfaces: Surfaces,
    /// The objects whose twins are out of date.
    pub changed: Vec<NodeId>,
}

struct Twin {
    body: RigidBodyHandle,
    shape: Rc<[Part]>,
    /// What is left of its transform without the turn and the move.
    stretch: DMat2,
    material: Material,
}

#[derive(Clone, Copy, PartialEq)]
struct Material {
    layer: u32,
    mask: u32,
    mass: f64,
    friction: f64,
    bounce: f64,
}

impl Material {
    /// Leaves every choice to the rigid body that meets it.
    fn passive(layer: u32) -> Self {
        Self { layer, mask: u32::MAX, mass: 1.0, friction: 1.0, bounce: 0.0 }
    }

    fn collider(self, part: &Part) -> Option<ColliderBuilder> {
        let corners = || part.convex.corners().map(|corner| corner.as_vec2()).collect();
        let shape =
            match part.round.map(|own| (own.ends.map(|end| end.as_vec2()), own.radius as f32)) {
                Some(([a, b], radius)) if a == b => {
                    return Some(self.of(SharedShape::ball(radius)).translation(a));
                }
                Some(([a, b], radius)) => SharedShape::capsule(a, b, radius),
                None => SharedShape::convex_polyline(corners())?,
            };
        Some(self.of(shape))
    }

    fn of(self, shape: SharedShape) -> ColliderBuilder {
        // The top bit keeps a body that is on no layer from falling through everything.
        let [layer, mask] = [self.layer | 1 << 31, self.mask].map(Group::from_bits_retain);
        ColliderBuilder::new(shape)
            .collision_groups(InteractionGroups::new(layer, mask, InteractionTestMode::And))
            .friction(self.friction.max(0.0) as f32)
            .friction_combine_rule(CoefficientCombineRule::Min)
            .restitution(self.bounce.clamp(0.0, 1.0) as f32)
            .restitution_combine_rule(CoefficientCombineRule::Max)
    }
}

impl Dynamics {
    pub fn remove(&mut self, id: NodeId) {
        let Some(twin) = self.twins.remove(&id) else { return };
        self.remove_colliders(self.world.bodies[twin.body].colliders().to_vec());
        self.world.remove_body(twin.body);
    }

    pub fn remove_tiles(&mut self, layer: NodeId) {
        let colliders = self.tiles.remove(&layer).unwrap_or_default().1;
        self.remove_colliders(colliders);
        self.world.wake_up_all(true);
    }

    fn remove_colliders(&mut self, colliders: Vec<ColliderHandle>) {
        for collider in colliders {
            self.surfaces.0.remove(&collider);
            self.world.remove_collider(collider);
        }
    }

    fn add_collider(
        &mut self,
        collider: ColliderBuilder,
        node: NodeId,
        body: Option<RigidBodyHandle>,
        surface: Option<Surface>,
    ) -> ColliderHandle {
        let hooks =
            surface.as_ref().map_or(ActiveHooks::empty(), |_| ActiveHooks::MODIFY_SOLVER_CONTACTS);
        let collider = collider.active_hooks(hooks).user_data(node.to_bits().into());
        let handle = self.world.insert_collider(collider, body);
        self.surfaces.0.extend(surface.map(|surface| (handle, surface)));
        handle
    }

    fn update_twin(&mut self, object: &Object, rigid: Option<&RigidBody2D>) {
        if object.bounds.is_none() {
            return self.remove(object.id);
        }
        let angle = object.transform.matrix2.x_axis.to_angle();
        let pose = Pose::new(object.transform.translation.as_vec2(), angle as f32);
        let stretch = DMat2::from_angle(-angle) * object.transform.matrix2;
        let material = rigid.map_or(Material::passive(object.layer), |rigid| Material {
            layer: object.layer,
            mask: object.mask,
            mass: rigid.usable_mass(),
            friction: rigid.friction,
            bounce: rigid.bounce,
        });
        let is_current = |twin: &Twin| {
            Rc::ptr_eq(&twin.shape, &object.shape)
                && twin.stretch.abs_diff_eq(stretch, 1e-6)
                && twin.material == material
        };
        if !self.twins.get(&object.id).is_some_and(is_current) {
            self.make_twin(object, pose, stretch, material);
        }
        let body = &mut self.world.bodies[self.twins[&object.id].body];
        match rigid.filter(|rigid| !rigid.freeze) {
            Some(rigid) => {
                body.set_body_type(RigidBodyType::Dynamic, true);
                body.set_position(pose, true);
                body.set_linvel(rigid.linear_velocity.clamp_length_max(1e6).as_vec2(), true);
                body.set_angvel(rigid.angular_velocity.clamp(-1e4, 1e4) as f32, true);
                body.set_gravity_scale(rigid.gravity_scale.clamp(-1e3, 1e3) as f32, true);
                body.set_linear_damping(rigid.linear_damp.clamp(0.0, 1e6) as f32);
                body.set_angular_damping(rigid.angular_damp.clamp(0.0, 1e6) as f32);
                body.lock_rotations(rigid.lock_rotation, true);
            }
            // A jump, such as a respawn, must not fling what it passes.
            None if object.kind == Kind::Static
                || body.translation().distance(pose.translation) > METRE =>
            {
                body.set_position(pose, true);
            }
            None => {
                body.set_body_type(RigidBodyType::KinematicPositionBased, true);
                body.set_next_kinematic_position(pose);
            }
        }
    }

    fn make_twin(&mut self, object: &Object, pose: Pose, stretch: DMat2, material: Material) {
        self.remove(object.id);
        let builder = RigidBodyBuilder::fixed().pose(pose).user_data(object.id.to_bits().into());
        let body = self.world.insert_body(builder);
        let transform = DAffine2::from_mat2(stretch);
        let parts: Vec<_> =
            object.shape.iter().filter_map(|part| part.transformed(&transform)).collect();
        for part in &parts {
            let Some(collider) = material.collider(part) else { continue };
            let surface =
                part.one_way.map(|up| Surface { one_way: Some(up.as_vec2()), sides: Vec::new() });
            self.add_collider(
                collider.mass(material.mass as f32 / parts.len() as f32),
                object.id,
                Some(body),
                surface,
            );
        }
        self.twins.insert(object.id, Twin { body, shape: object.shape.clone(), stretch, material });
    }

    /// The nodes of the rigid bodies that are awake, each with its twin.
    fn awake(&self) -> impl Iterator<Item = (NodeId, &RigidBody)> {
        let dynamic = self.world.active_bodies().filter(|(_, body)| body.is_dynamic());
        dynamic.filter_map(|(_, body)| Some((NodeId::from_bits(body.user_data as u64)?, body)))
    }
}

impl Space {
    pub(super) fn start_dynamics(&mut self) {
        self.dynamics.get_or_insert_with(|| {
            let mut world = PhysicsWorld::new();
            world.gravity = (DVec2::Y * RigidBody2D::GRAVITY).as_vec2();
            world.integration_parameters.length_unit = METRE;
            let mut all: Vec<_> = self.objects.values().collect();
            all.sort_unstable_by_key(|object| object.serial);
            let changed = all.iter().map(|object| object.id).collect();
            let (twins, tiles, surfaces) = Default::default();
            Box::new(Dynamics { world, twins, tiles, surfaces, changed })
        });
    }

    /// Returns the rigid bodies whose contacts have changed, each with what it touches now.
    pub(super) fn step_dynamics(&mut self, tree: &mut Tree) -> Vec<(NodeId, Overlaps)> {
        let mut news = Vec::new();
        let Some(mut dynamics) = self.dynamics.take() else { return news };
        let mut busy = std::mem::take(&mut dynamics.changed);
        for object in
            busy.iter().filter_map(|&id| self.object(id)).filter(|own| own.kind != Kind::Area)
        {
            dynamics.update_twin(object, tree.get(object.id));
        }
        busy.extend(dynamics.awake().map(|(id, _)| id));
        for id in busy.drain(..) {
            if let Some((object, rigid)) = self.object(id).zip(tree.get::<RigidBody2D>(id)) {
                let reach = rigid.linear_velocity.length() * tree.physics_step();
                self.twin_tiles_near(&mut dynamics, object, reach.min(256.0) + LOOK_AHEAD);
            }
        }
        dynamics.changed = busy;
        dynamics.world.integration_parameters.dt = tree.physics_step() as f32;
        dynamics.world.step_with_events(&dynamics.surfaces, &());

        for (id, body) in dynamics.awake() {
            let Some(object) = self.object(id) else { continue };
            let above =
                tree[id].parent().map_or(DAffine2::IDENTITY, |up| tree.global_transform(up));
            let Some(node) = tree.get_mut::<RigidBody2D>(id) else { continue };
            let facing = DVec2::from_angle(body.rotation().angle().into());
            let turned = object.transform.matrix2.x_axis.angle_to(facing);
            node.position = above.inverse().transform_point2(body.translation().as_dvec2());
            node.rotation += turned * above.matrix2.determinant().signum();
            (node.linear_velocity, node.angular_velocity) =
                (body.linvel().as_dvec2(), body.angvel().into());
            let touching = self.touched_by(&dynamics.world, body);
            if touching != node.touching {
                news.push((id, touching));
            }
        }
        self.dynamics = Some(dynamics);
        self.catch_up(tree);
        // Their own moves are no news to them.
        let is_news = |id: &NodeId| tree.get::<RigidBody2D>(*id).is_none_or(|rigid| rigid.freeze);
        self.dynamics.iter_mut().for_each(|dynamics| dynamics.changed.retain(is_news));
        news
    }

    /// Tile layers, and then bodies in the order that they joined.
    fn touched_by(&self, world: &PhysicsWorld, body: &RigidBody) -> Overlaps {
        let pairs = body.colliders().iter().flat_map(|&own| world.contact_pairs_with(own));
        let ends = pairs
            .filter(|pair| pair.has_any_active_contact())
            .flat_map(|pair| [pair.collider1, pair.collider2]);
        let others = ends
            .filter_map(|end| Some(world.colliders.get(end)?.user_data))
            .filter(|&node| node != body.user_data);
        let mut nodes: Overlaps =
            others.filter_map(|node| NodeId::from_bits(node as u64)).collect();
        nodes.sort_unstable_by_key(|&id| self.rank(id));
        nodes.dedup();
        nodes
    }

    fn twin_tiles_near(&self, dynamics: &mut Dynamics, object: &Object, reach: f64) {
        let Some(bounds) = object.bounds else { return };
        let mut neighbours = Vec::new();
        for layer in self.layers.iter().filter(|layer| layer.blocks(object.mask)) {
            let (mut cells, mut colliders) = dynamics.tiles.remove(&layer.id).unwrap_or_default();
            layer.visit(bounds.grown(reach), |at, centre, shape| {
                if !(shape.is_solid && cells.insert(at)) {
                    return;
                }
                for part in &shape.parts {
                    let tile = layer.obstacle(part, centre);
                    self.gather(tile.bounds().grown(0.1), layer.layer, None, &mut neighbours);
                    neighbours.retain(|other| other.node == layer.id);
                    let Some(collider) = Material::passive(layer.layer).collider(part) else {
                        continue;
                    };
                    let surface = Some(Surface::of_tile(&tile, &neighbours));
                    colliders.push(dynamics.add_collider(
                        collider.translation(centre.as_vec2()),
                        layer.id,
                        None,
                        surface,
                    ));
                }
            });
            dynamics.tiles.insert(layer.id, (cells, colliders));
        }
    }
}
