//! Animated sprites, paths and gamepads, from Luau.

use pyssel_scene::{InputEvent, Stick, dvec2};

use crate::support::Game;

#[test]
fn a_sprite_with_a_process_of_its_own_still_turns_its_frames() {
    let mut game = Game::new(
        r#"local Coin = class("test::coin", AnimatedSprite2D)
        function Coin:ready()
            local frames = { SpriteFrame.new(), SpriteFrame.new() }
            local spin = SpriteAnimation.new({ title = "spin", loop = false, frames = frames })
            self.sprite_frames = SpriteFrames.new({ animations = { spin } })
            self:connect("animation_finished", self, "done")
            self:play()
        end
        function Coin:process(delta) self.x += delta end
        function Coin:done() print(self.animation, self.frame, not self:is_playing()) end"#,
    );
    game.add("test::coin");
    (0..30).for_each(|_| game.frame());
    assert_eq!(game.output(), ["spin 1 true"]);
}

#[test]
fn a_script_measures_a_path_and_reads_a_stick() {
    let mut game = Game::new(
        r#"local Rail = class("test::rail", Path2D)
        function Rail:process()
            print(self:sample(self:length() * input.strength("right")).x)
        end"#,
    );
    game.add("test::rail");
    game.tree.bind_if_unbound(
        "right".into(),
        [pyssel_scene::Button::Stick(pyssel_scene::StickDirection::LeftRight)],
    );
    game.tree.push_input(&InputEvent::Stick { stick: Stick::Left, position: dvec2(0.625, 0.0) });
    game.frame();
    assert_eq!(game.output(), ["48"]);
}

#[test]
fn false_from_a_rust_method_or_signal_is_false() {
    let mut game = Game::new(
        r#"local Lever = class("test::lever", Switch)
        function Lever:ready()
            for _ = 1, 2 do print(self:has_overlapping_bodies()) end
            print(Area2D.has_overlapping_bodies(self), RayCast2D.new():get_collider())
            self:turn_on()
            self:connect("toggled", self, "hear")
            self:turn_off()
        end
        function Lever:hear(on) print(on) end"#,
    );
    game.add("test::lever");
    assert_eq!(game.output(), ["false", "false", "false nil", "false"]);
}
