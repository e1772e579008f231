//! What is written is read back the same, by us and by a Common Lisp reader.

use std::process::Command;

use proptest::prelude::*;
use proptest::sample::Index;
use pyssel::*;

use crate::support::*;

fn holding(name: &str, values: Vec<Stored>) -> String {
    let mut root = Record::new(RecordKind::Class("test::unit".into()), name.into());
    root.fields.set("x".into(), Some(Value::List(values.into())));
    file::write_records(&Records::new(root))
}

fn read_back(value: Stored) -> Stored {
    let records = read(&holding("a", vec![value])).unwrap();
    let Value::List(items) = &records[records.root()].fields[0].1 else { panic!("not a list") };
    items[0].clone()
}

/// Text that is rich in what the syntax gives a meaning.
const AWKWARD: &str = r#"([ -~]|[\\"|:;#.()\r\n\t\u{a0}ßİǅς]|[0-9de/+-]|(?s:.)){0,8}"#;

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_double_is_read_back_to_the_bit(bits: u64, whole in -1_i64 << 54..1 << 54, shift in 0..60) {
        for x in [f64::from_bits(bits), whole as f64, (whole >> shift) as f64 / 64.0] {
            if x.is_finite() {
                prop_assert_eq!(read_back(Value::Double(x)).as_real().map(f64::to_bits), Some(x.to_bits()));
            }
        }
    }

    #[test]
    fn any_decimal_is_read_as_the_nearest_double(text in r"-?[0-9]{1,12}\.[0-9]{1,12}") {
        let records = read(&scene(&format!(":root (a::b :x {text}d0)"))).unwrap();
        let value = records[records.root()].fields[0].1.as_real().unwrap();
        prop_assert_eq!(value.to_bits(), text.parse::<f64>().unwrap().to_bits());
    }

    #[test]
    fn any_single_is_read_back_to_the_bit(x in any::<u32>().prop_map(f32::from_bits)) {
        prop_assume!(x.is_finite());
        let stored = x.to_value().map_refs(|_| Value::Nil);
        prop_assert_eq!(read_back(stored).as_real().map(|x| (x as f32).to_bits()), Some(x.to_bits()));
    }

    #[test]
    fn any_string_is_read_back(text in AWKWARD) {
        let value = Value::String(text.into());
        prop_assert_eq!(read_back(value.clone()), value);
    }

    #[test]
    fn any_symbol_is_read_back(package in proptest::option::of(AWKWARD), name in AWKWARD) {
        let symbol = Symbol::new(package.as_deref(), &name);
        prop_assume!(!matches!(symbol.as_str(), "t" | "nil"));
        prop_assert_eq!(read_back(Value::Symbol(symbol)), Value::Symbol(symbol));
    }

    #[test]
    fn any_name_is_read_back_and_can_be_referred_to(name in AWKWARD) {
        prop_assume!(check_name(&name).is_ok());
        let mut quoted = String::new();
        file::write_string(&mut quoted, &name);
        let text = format!(":root ((a::b :x (:node {quoted})) :children ((a::b :name {quoted})))");
        let records = read(&format(&scene(&text))).unwrap();
        let root = &records[records.root()];
        prop_assert_eq!(&records[root.children[0]].name, &name);
        prop_assert_eq!(&root.fields[0].1, &Value::Ref(Link::Node(Box::new(root.children[0].into()))));
    }

    #[test]
    fn a_mutated_file_is_refused_with_a_place_or_else_is_stable(
        edits in proptest::collection::vec((any::<Index>(), 0..4_usize, AWKWARD), 1..3),
    ) {
        let mut text: Vec<char> = ARENA.chars().collect();
        for (at, removed, added) in edits {
            let at = at.index(text.len() - removed);
            text.splice(at..at + removed, added.chars().take(2));
        }
        match read(&String::from_iter(text)) {
            Err(error) => prop_assert!(error.place().unwrap().position.is_some()),
            Ok(records) => {
                let written = file::write_records(&records);
                prop_assert_eq!(format(&written), written);
                let library = Library::new("no such folder", Registry::default());
                library.pack_records(records.into())?.instantiate(library.registry())?;
            }
        }
    }
}

#[test]
fn a_file_cut_off_anywhere_is_refused_with_a_place() {
    for length in 0..ARENA.trim_end().len() {
        let error = read(&ARENA[..length]).unwrap_err();
        assert!(error.place().unwrap().position.is_some(), "{error}");
    }
}

/// Prints each item of the root's `:x` on a line, with floats as their bits.
const LISP_READER: &str = r#"
(defpackage :test)
(let* ((*read-eval* nil)
       (file (with-open-file (in (second sb-ext:*posix-argv*) :external-format :utf-8) (read in))))
  (dolist (item (rest (getf (rest (getf (rest file) :root)) :x)))
    (etypecase item
      (double-float (format t "double ~D~%" (ldb (byte 64 0) (sb-kernel:double-float-bits item))))
      (single-float (format t "single ~D~%" (ldb (byte 32 0) (sb-kernel:single-float-bits item))))
      (rational (format t "~D~%" item))
      (string (format t "string ~{~D ~}~%" (map 'list #'char-code item)))
      (symbol (format t "~A ~A~%" (package-name (symbol-package item)) (symbol-name item))))))"#;

#[test]
fn sbcl_reads_what_we_write_as_the_same_values() {
    let scrambled = (1..3000_u64).map(|n| n.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let edges = [0.0, -0.0, 0.1, 40.0, 1e21, 1e23, f64::MAX, f64::MIN_POSITIVE, 5e-324];
    let doubles = scrambled.clone().map(f64::from_bits).chain(edges).filter(|x| x.is_finite());
    let singles = scrambled.map(|bits| f32::from_bits(bits as u32)).filter(|x| x.is_normal());
    let mut cases: Vec<(Stored, String)> = Vec::new();
    cases.extend(doubles.map(|x| (Value::Double(x), format!("double {}", x.to_bits()))));
    cases.extend(
        singles.map(|x| (x.to_value().map_refs(|_| Value::Nil), format!("single {}", x.to_bits()))),
    );
    cases.extend(["", "a \"b\" \\n", "two\nlines\r\n", "敵 ёж 🦇"].map(|text| {
        let codes: String = text.chars().map(|c| format!("{} ", u32::from(c))).collect();
        (Value::String(text.into()), format!("string {codes}"))
    }));
    cases.extend(["plain", "two words", "1e5", "a|b\\c", "#;", ".", "a:b"].map(|name| {
        (Value::Symbol(Symbol::new(Some("test"), name)), format!("TEST {}", name.to_uppercase()))
    }));
    cases.extend([
        (Value::Symbol("left".into()), "KEYWORD LEFT".into()),
        (Value::Nil, "COMMON-LISP NIL".into()),
        (Value::True, "COMMON-LISP T".into()),
        (Value::Integer(i64::MIN), i64::MIN.to_string()),
        (Value::Ratio(-1, 3), "-1/3".into()),
    ]);

    let (values, expected): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    let world = World::new();
    world.write("a.scene", holding("a", values));
    world.write("read.lisp", LISP_READER);
    let mut sbcl = Command::new("sbcl");
    sbcl.args(["--script", "read.lisp", "a.scene"]).current_dir(world.folder.path());
    let output = sbcl.output().expect("SBCL must be installed; tests/run installs it");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(printed.lines().count(), expected.len());
    printed.lines().zip(expected).for_each(|(line, expected)| assert_eq!(line, expected));
}
