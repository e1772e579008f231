/// A key, by its place on a US keyboard, so that WASD is a cross in every layout.
///
/// A project file names it in kebab case: `:left`, `:a`, `:f1`, `:page-up`, `:digit-1`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
#[rustfmt::skip]
pub enum Key {
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    #[strum(serialize = "digit-0")] Digit0,
    #[strum(serialize = "digit-1")] Digit1,
    #[strum(serialize = "digit-2")] Digit2,
    #[strum(serialize = "digit-3")] Digit3,
    #[strum(serialize = "digit-4")] Digit4,
    #[strum(serialize = "digit-5")] Digit5,
    #[strum(serialize = "digit-6")] Digit6,
    #[strum(serialize = "digit-7")] Digit7,
    #[strum(serialize = "digit-8")] Digit8,
    #[strum(serialize = "digit-9")] Digit9,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    Left, Right, Up, Down, Home, End, PageUp, PageDown,
    Space, Enter, Escape, Tab, Backspace, Insert, Delete, Shift, Control, Alt,
    Minus, Equal, Comma, Period, Slash, Backslash, Semicolon, Quote, Backquote,
    BracketLeft, BracketRight,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum MouseButton {
    Left,
    Right,
    Middle,
}
