use std::time::{Duration, Instant};

use pyssel_scene_2d::Tree2D;
use pyssel_script::{Interrupter, TIME_LIMIT};

use crate::support::{Game, refusal};

const INTERRUPTED: &str = "the script ran too long, and was interrupted";

#[test]
fn nothing_leads_out_of_the_vm() {
    let mut game = Game::new("");
    for name in "io os require package loadstring dofile getfenv setfenv debug gcinfo _G".split(' ')
    {
        assert_eq!(game.eval(name), "nil", "{name}");
    }
    assert!(game.eval("string.len = nil").contains("readonly"));
    assert!(game.eval("tree.quit = nil").contains("readonly"));
    assert_eq!(game.eval("getmetatable(scene)"), "false");
    assert!(game.eval("tree.load('../secret.png')").contains("leads out of the project"));
}

#[test]
fn memory_is_limited() {
    let mut game = Game::new(
        "local Hog = class('test::hog', Node)
         function Hog:process() local all = {} while true do table.insert(all, buffer.create(2^24)) end end",
    );
    let id = game.add("test::hog");
    game.frame();
    assert_eq!(game.stopped_by(id).unwrap(), "main.luau:2: scripts may use 256 MiB of memory");
    assert_eq!(game.eval("#string.rep('x', 2^20)"), "1048576");
    assert!(game.eval("local t = {} t[1] = t scene:set_meta('ring', t)").contains("nests 32 deep"));
    assert!(game.eval("scene:set_meta('big', string.rep('x', 2^25))").contains("at most 16 MiB"));
}

#[test]
fn a_top_level_that_loops_is_interrupted() {
    assert_eq!(refusal("\nwhile true do end"), format!("main.luau:2: {INTERRUPTED}"));
}

#[test]
fn tool_scripts_that_loop_are_stopped_even_under_pcall() {
    let mut game = Game::editing(
        "local Tool = class('test::tool', Node, { tool = true })
         function Tool:process() while true do pcall(function() while true do end end) end end",
    );
    let nodes: Vec<_> = (0..10).map(|_| game.add("test::tool")).collect();
    let start = Instant::now();
    game.frame();
    assert!(start.elapsed() < TIME_LIMIT * 5, "only the first gets the whole time");
    for id in nodes {
        assert_eq!(game.stopped_by(id).unwrap(), format!("main.luau:2: {INTERRUPTED}"));
    }
    assert_eq!(game.eval("1 + 1"), "2");
}

#[test]
fn another_thread_interrupts_a_game() {
    let mut game = Game::new(
        "local Spin = class('test::spin', Node) function Spin:process() while true do end end
         local Calm = class('test::calm', Node) function Calm:process() print('calm') end",
    );
    let (id, interrupter) = (game.add("test::spin"), Interrupter::default());
    game.add("test::calm");
    interrupter.attach(&mut game.tree);
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(50));
        interrupter.interrupt();
    });
    game.frame();
    assert_eq!(game.stopped_by(id).unwrap(), format!("main.luau:1: {INTERRUPTED}"));
    assert_eq!(game.output().last().unwrap(), "calm");
}

#[test]
fn drawing_cannot_change_the_tree() {
    let mut game =
        Game::editing("local Sly = class('test::sly', Node2D) function Sly:draw() self.x += 1 end");
    let id = game.add("test::sly");
    game.tree.prepare_viewport();
    assert!(
        game.tree.stage().unwrap().draw_error(id).unwrap().cause().starts_with("draw only draws")
    );
}

#[test]
fn random_numbers_and_time_are_the_trees() {
    let run = |seed| {
        let mut game = Game::new("");
        game.tree.set_seed(seed);
        game.frame();
        game.eval("tree.time(), math.random(), math.random(1000), math.random(5, 5)")
    };
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
    assert!(run(1).starts_with("1 0.") && run(1).ends_with(" 5"));
}

#[test]
fn rings_and_chains_of_resources_do_no_harm() {
    let script = "local Link = class('test::link', Resource) Link.next = property('Link?')
                  function Link:init() local _ = self.next and self.next.next end";
    let scene = r#"(:scene :format 1 :resources ((1 :embedded (test::link :next (:resource 1))))
                    :root (pyssel/scene:node :name "n"))"#;
    let mut game =
        Game::with(&[("main.luau", script), ("ring.scene", scene)], pyssel_scene_2d::registry());
    assert_eq!(game.eval("tree.instantiate('ring.scene')"), "/n");

    game.save(
        "main.luau",
        "local Link = class('test::link', Resource) Link.next = property('Link?')",
    );
    game.eval("chain = nil");
    for _ in 0..10 {
        assert_eq!(game.eval("for _ = 1, 2000 do chain = Link.new({ next = chain }) end"), "");
    }
}

#[test]
fn defaults_cannot_multiply_without_end() {
    let source = "class('test::r0', Resource) for n = 1, 40 do
        local R = class(`test::r{n}`, Resource) R.a = property(`R{n - 1}`) R.b = property(`R{n - 1}`) end";
    assert!(refusal(source).contains("more than 1000 resources"));
}
