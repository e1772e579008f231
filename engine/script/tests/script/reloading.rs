use pyssel_scene::Persist;
use pyssel_scene_2d::Tree2D;

use crate::support::Game;

fn counter(members: &str) -> String {
    format!(
        "local Counter = class('test::counter', Node2D)\nCounter.count = field('integer')\n{members}"
    )
}

#[test]
fn a_changed_method_and_a_new_property_arrive_with_the_state_kept() {
    let mut game =
        Game::new(&counter("function Counter:process() self.count += 1; self.x += 2 end"));
    let id = game.add("test::counter");
    game.frame();
    game.frame();
    let changed = "Counter.step = property('integer', 10) function Counter:process() self.count += self.step end";
    game.save("main.luau", &counter(changed));
    game.frame();
    assert_eq!(game.ask(id, "scene.count, scene.step, scene.x"), "12 10 4");
}

#[test]
fn a_changed_default_reaches_only_nodes_that_had_the_old_one() {
    let mut game = Game::new(&counter("Counter.step = property('number', 1)"));
    let (plain, set) = (game.add("test::counter"), game.add("test::counter"));
    game.ask(set, "scene.step = 5");
    game.save(
        "main.luau",
        &counter("Counter.step = property('number', 2) Counter.visible = false"),
    );
    assert_eq!(game.ask(plain, "scene.step, scene.visible"), "2 false");
    assert_eq!(game.ask(set, "scene.step"), "5");

    game.save("main.luau", &counter("Counter.step = property('string', 'far')"));
    assert_eq!(game.ask(set, "scene.step"), "far");
    assert_eq!(game.output(), ["test::counter's :step is a string; not 5.0d0. [property-dropped]"]);
}

#[test]
fn resources_are_redefined_in_place() {
    let stats = |more| format!("local Stats = class('test::stats', Resource) {more}");
    let holder = counter("Counter.stats = property('Stats')");
    let files =
        [("stats.luau", &*stats("Stats.health = property('integer', 3)")), ("main.luau", &holder)];
    let mut game = Game::with(&files, pyssel_scene_2d::registry());
    game.eval("a, b, c = Counter.new(), Counter.new(), Counter.new(); b.stats = a.stats; c.stats.health = 9");
    game.save(
        "stats.luau",
        &stats("Stats.luck = property('number', 7) Stats.health = property('integer', 4)"),
    );
    assert_eq!(
        game.eval("a.stats == b.stats, a.stats.health, c.stats.health, c.stats.luck"),
        "true 4 9 7"
    );
}

#[test]
fn callbacks_drawing_and_connections_follow() {
    let mut game = Game::new(&counter(
        "Counter.hit = signal() function Counter:on_hit() print('old') end
         function Counter:draw(canvas) canvas:circle(vec(0, 0), 5, rgb(1, 1, 1)) end",
    ));
    let id = game.add("test::counter");
    game.tree.connect(id, "hit", id, "on-hit", Persist::No).unwrap();
    game.frame();
    game.tree.prepare_viewport();
    assert!(game.tree.stage().unwrap().local_bounds(id).is_some());

    let new = "Counter.hit = signal() function Counter:on_hit() print('new') end
               function Counter:process() self:emit('hit') end";
    game.save("main.luau", &counter(new));
    game.frame();
    game.tree.prepare_viewport();
    assert_eq!(game.output(), ["new"]);
    assert_eq!(game.tree.stage().unwrap().local_bounds(id), None);

    game.save("main.luau", &counter(""));
    game.frame();
    assert_eq!(game.output(), [""; 0]);
}

#[test]
fn only_a_redefined_class_resumes_and_loses_its_locals() {
    let other = "local Other = class('test::other', Node) local calls = 0
                 function Other:process() error('no') end
                 function Other:calls() calls += 1 return calls end";
    let broken = counter("function Counter:process() error('no') end");
    let mut game =
        Game::with(&[("main.luau", &broken), ("other.luau", other)], pyssel_scene_2d::registry());
    let (id, other) = (game.add("test::counter"), game.add("test::other"));
    game.frame();
    assert_eq!(game.ask(other, "scene:calls()"), "1");
    assert!(!game.scripts.reload());
    game.save("main.luau", &counter("function Counter:process() self.count += 1 end"));
    game.frame();
    assert_eq!((game.stopped_by(id), game.ask(id, "scene.count")), (None, "1".into()));
    assert_eq!(game.stopped_by(other).unwrap(), "other.luau:2: no");
    assert_eq!(game.ask(other, "scene:calls()"), "2");
}

#[test]
fn a_broken_script_leaves_its_last_good_class() {
    let good = counter("function Counter:process() self.count += 1 end");
    let mut game = Game::new(&good);
    let id = game.add("test::counter");
    let class = game.tree[id].class();
    for broken in [
        counter("function Counter:process("),
        counter("error('x')"),
        good.replace("Node2D", "Nowhere"),
    ] {
        game.save("main.luau", &broken);
        game.frame();
        assert_eq!(game.errors().len(), 1);
        assert!(std::ptr::eq(game.tree[id].class(), class));
    }
    game.save("main.luau", &good);
    assert_eq!((game.errors().len(), game.ask(id, "scene.count")), (0, "3".into()));
}

#[test]
fn a_class_outlasts_the_loss_of_its_parent() {
    let files =
        [("main.luau", &*counter("")), ("child.luau", "class('test::child', 'test::counter')")];
    let mut game = Game::with(&files, pyssel_scene_2d::registry());
    game.save("main.luau", "");
    assert_eq!(game.errors(), ["child.luau:1: there is no class test::counter"]);
    game.add("test::child");
    game.save("main.luau", &counter(""));
    game.save("a-copy.luau", &counter(""));
    assert_eq!(
        game.errors(),
        ["a-copy.luau:1: there is a class test::counter already, in main.luau"]
    );
}
