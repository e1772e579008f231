use pyssel_scene::{
    Branch, Color, Hint, InputEvent, Key, Node, NodeId, Result, This, Type, Typed, dvec2, methods,
};
use pyssel_scene_2d::{Node2D, Tree2D};
use pyssel_script::template;

use crate::support::Game;

#[test]
fn a_script_makes_the_same_descriptor_as_a_derive() {
    let game = Game::new(
        r#"--- Water.
        local Pond = class("test::pond", Node2D, { icon = "droplets", tool = true })
        --- How deep
        --- it is.
        Pond.depth_in_feet = property("integer", 3, { min = 1, range = { 1, 9, 2 } })
        Pond.mood = property("calm | wild", "wild")
        Pond.water = property("Color", rgb(0, 0.5, 1))
        Pond.lilies = property("{vector}", { vec(0.1, 2) })
        Pond.details = property("integer", 3, { flags = { "bank", "ripples" } })
        Pond.fish = field("integer")
        Pond.z_index = -1
        Pond.splashed = signal("size: number")
        --- Throws a stone.
        function Pond:throw(weight: number, by: Node?) end"#,
    );
    let pond = game.scripts.registry().class("test::pond".into()).unwrap();
    assert_eq!((pond.documentation, pond.icon, pond.tool), ("Water.", "droplets", true));
    let own: Vec<_> = pond.properties.iter().filter(|p| p.owner == pond.name).collect();
    let object = (pond.construct)();
    let defaults: Vec<_> = own.iter().map(|p| p.get(&*object)).collect();
    let (wild, water) = (pyssel_scene::Symbol::keyword("wild"), Color::rgb(0.0, 0.5, 1.0));
    let lilies = vec![dvec2(0.1, 2.0)];
    assert_eq!(
        defaults,
        [3.to_value(), wild.to_value(), water.to_value(), lilies.to_value(), 3.to_value()]
    );
    assert_eq!((own[0].name.as_str(), own[0].documentation), (":depth-in-feet", "How deep it is."));
    assert_eq!(own[0].value_type, Type::Integer { min: 1, max: i64::MAX });
    assert_eq!(own[0].hint, Some(Hint::Range { min: 1.0, max: 9.0, step: Some(2.0) }));
    assert_eq!(own[4].hint, Some(Hint::Flags(&["bank", "ripples"])));
    assert_eq!(object.cast::<Node2D>().unwrap().z_index, -1);
    assert_eq!(pond.signal("splashed".into()).unwrap().arguments, [("size", Type::Double)]);
    let throw = pond.method("throw".into()).unwrap();
    assert_eq!(throw.documentation, "Throws a stone.");
    assert_eq!(throw.arguments, [("weight", Type::Double), ("by", Option::<NodeId>::value_type())]);
    assert_eq!(game.scripts.file_of(pond.name).unwrap().as_str(), "main.luau");
}

#[test]
fn values_cross_both_ways_and_fields_are_not_saved() {
    let mut game = Game::new(
        r#"local Box = class("test::box", Sprite2D)
        Box.mood = property("calm | wild")
        Box.friend = property("Node?")
        Box.made = field("{Node}")"#,
    );
    let id = game.add("test::box");
    // Twice, as the first use of a name takes another way than later ones.
    for _ in 0..2 {
        game.ask(id, "scene.mood = 'wild'; scene.flip_h = false; scene.modulate *= rgb(1, 0, 1)");
        assert_eq!(
            game.ask(id, "scene.mood, scene.flip_h, scene.modulate"),
            "wild false rgb(1, 0, 1, 1)"
        );
        game.ask(id, "scene.friend = Node.new(); scene.made = { scene, scene.friend }");
        assert_eq!(
            game.ask(id, "scene.friend:free() return scene.friend, scene.made"),
            "nil {/root/box}"
        );
    }
    assert!(game.ask(id, "table.insert(scene.made, scene)").contains("readonly"));
    assert_eq!(
        game.ask(id, "scene.mood = 'sad'"),
        "test::box's :mood is a mood: :calm or :wild; not :sad."
    );
    assert!(!game.ask(id, "tree.pack_scene(scene)").contains("made"));
}

#[derive(Node, Default)]
#[class(name = "test::relay")]
pub struct Relay {
    #[base]
    node: Node2D,
    frames: u32,
}

#[methods]
impl Relay {
    fn process(this: &mut This<Self>, _delta: f64) -> Result<()> {
        this.frames += 1;
        Ok(())
    }

    fn frames(this: &mut This<Self>) -> Result<u32> {
        Ok(this.frames)
    }

    fn relay(this: &mut This<Self>, depth: i32) -> Result<pyssel_scene::Value> {
        let id = this.id();
        this.tree_mut().call(id, "echo", &[(depth - 1).to_value()])
    }
}

#[test]
fn rust_and_luau_nest_and_call_their_parents() {
    let child = r#"local Child = class("test::child", Parent)
        function Child:process(delta) Parent.process(self, delta); print("child") end
        function Child:echo(depth) return Parent.echo(self, depth) + 1 end"#;
    let parent = r#"local Parent = class("test::parent", Relay)
        function Parent:process(delta) Relay.process(self, delta); print("parent", delta) end
        function Parent:echo(depth) return if depth == 0 then 100 else self:relay(depth) end"#;
    let base = pyssel_scene_2d::registry().with_class::<Relay>();
    let mut game = Game::with(&[("child.luau", child), ("parent.luau", parent)], base);
    let id = game.add("test::child");
    game.frame();
    assert_eq!(game.output(), ["parent 1", "child"]);
    assert_eq!(game.ask(id, "scene:relay(3), scene:is_a(Relay)"), "103 true");

    game.save("parent.luau", &format!("{parent} Parent.more = property('number')"));
    assert_eq!(game.ask(id, "scene:frames(), scene.more"), "1 0", "Rust's private state is kept");
}

#[test]
fn a_signal_to_self_runs_at_once() {
    let mut game = Game::new(
        r#"local Bell = class("test::bell", Node)
        Bell.rang = signal("times: integer", "loud: boolean")
        Bell.heard = field("integer")
        function Bell:ready()
            self:connect("rang", self, "on_rang")
            local stop
            stop = self:on("rang", function(times, loud) print(times, loud, stop()) end)
            for _ = 1, 3 do self:emit("rang", 2, false); print(self.heard) end
            print(self:disconnect("rang", self, "on_rang"))
        end
        function Bell:on_rang(times) self.heard += times end"#,
    );
    game.add("test::bell");
    assert_eq!(game.output(), ["2 false true", "2", "4", "6", "true"]);
}

#[test]
fn init_sees_saved_properties_on_any_thread() {
    let script = r#"local Tank = class("test::tank", Node)
        Tank.size = property("number", 1)
        Tank.left = field("number")
        function Tank:init() self.left = self.size * 2 end"#;
    let scene = r#"(:scene :format 1 :root (test::tank :name "tank" :size 4))"#;
    let mut game =
        Game::with(&[("main.luau", script), ("tank.scene", scene)], pyssel_scene_2d::registry());
    let library = game.tree.library().clone();
    let make = move || library.load_scene("tank.scene")?.instantiate(library.registry());
    let branch: Branch = std::thread::spawn(make).join().unwrap().unwrap();
    let id = game.tree.adopt(branch).unwrap();
    assert_eq!(game.ask(id, "scene.left, Tank.new({ size = 5 }).left"), "8 10");
}

#[test]
fn input_timers_tweens_and_resources_reach_scripts() {
    let mut game = Game::new(
        r#"local Purse = class("test::purse", Resource)
        Purse.coins = property("integer")
        Purse.filled = signal("coins: integer")
        function Purse:add(coins) self.coins += coins; self:emit("filled", self.coins) end
        local Hero = class("test::hero", Node2D)
        Hero.purse = property("Purse", { coins = 2 })
        function Hero:input(event)
            if event:is_key("a") and event:is_press() then event:set_handled() end
        end
        function Hero:ready()
            self.purse:on("filled", print, self)
            self:after(1, function() self.purse:add(3) end)
            self:after(1, print)()
            self:tween({ { property = "position", to = vec(8, 0), seconds = 2 }, { call = tree.quit } })
        end"#,
    );
    let id = game.add("test::hero");
    assert!(game.tree.push_input(&InputEvent::key(Key::A, true)));
    assert!(!game.tree.push_input(&InputEvent::key(Key::B, true)));
    game.frame();
    assert_eq!((game.output(), game.ask(id, "scene.x")), (vec!["5".into()], "4".into()));
    game.frame();
    assert!(game.tree.is_quitting());
}

#[test]
fn warm_frames_allocate_nothing() {
    let mut game = Game::new(
        r#"local Stats = class("test::stats", Resource)
        Stats.size = property("number", 4)
        local Mover = class("test::mover", Node2D)
        Mover.stats = property("Stats")
        Mover.steps = field("integer")
        Mover.moved = signal("by: number")
        function Mover:ready() self:connect("moved", self, "count") end
        function Mover:count(by) self.steps += 1 end
        function Mover:process(delta)
            self.position += vec(input.axis("left", "right"), math.random()) * self.stats.size
            self:parent():find_node("mover"):emit("moved", delta)
        end
        local ink = rgb(1, 0, 0)
        function Mover:draw(canvas) canvas:circle(vec(0, 0), 4, ink) end"#,
    );
    let id = game.add("test::mover");
    let mut run = |frames| {
        for _ in 0..frames {
            game.frame();
            game.tree.get_mut::<Node2D>(id).unwrap().position.y = 0.0;
            game.tree.prepare_viewport();
        }
    };
    run(10);
    assert_eq!(allocation_counter::measure(|| run(1000)).count_total, 0);
    assert_eq!(game.ask(id, "scene.steps"), "1010");
}

#[test]
fn a_template_loads_and_runs_for_every_parent() {
    let mut game = Game::new("");
    let registry = game.scripts.registry();
    for (index, parent) in registry.classes().into_iter().map(Some).chain([None]).enumerate() {
        let name = format!("game::thing-{index}");
        game.save(&format!("thing{index}.luau"), &template(&registry, &name, parent).unwrap());
        assert_eq!(game.errors(), [""; 0]);
        if parent.is_some_and(|parent| parent.kind == pyssel_scene::ClassKind::Node) {
            let id = game.add(&name);
            game.frame();
            game.tree.prepare_viewport();
            assert_eq!(game.stopped_by(id), None);
            assert_eq!(game.tree.stage().unwrap().draw_error(id), None);
            game.tree.free(id).unwrap();
        }
    }
    assert!(template(&registry, "no package", None).is_err());
}
