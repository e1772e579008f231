//! Malformed files and limits.

use pyssel::*;

use crate::support::*;

/// `^` marks the place that the error must give.
fn assert_refused(marked: &str, cause: &str) {
    let before = marked.split_once('^').unwrap().0;
    let line = before.matches('\n').count() + 1;
    let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
    let error = read(&marked.replace('^', "")).err().map(|error| error.to_string());
    assert_eq!(error, Some(format!("a.scene:{line}:{column}: {cause}")), "{marked}");
}

#[test]
fn a_malformed_file_is_refused_with_its_place_and_cause() {
    for (text, cause) in [
        ("^", "the file is empty"),
        ("(:scene :root\n ^", "the file is cut off: it ends where a node should be"),
        ("(:scene :root (a::b :name ^\"é", "the file is cut off: this string never ends"),
        ("(:scene ^#| a", "the file is cut off: this comment never ends"),
        ("(:scene\n^<<<<<<< HEAD", "git left a conflict marker here; resolve the merge first"),
        ("(:scene :format ^2)", "this is :format 2, from a newer Pyssel; this one reads format 1"),
        ("(^:scene :format 1)", "the file has no :root"),
        ("(^:scene :root (a::b))", "the file has no :format"),
        ("(^:project)", "this is a :project file, not a scene"),
        ("(:scene ^:nodes ())", "a scene has no section :nodes"),
        ("(:scene :format 1 :root (a::b)) ^)", "expected the end of the file, but found \")\""),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn a_malformed_value_is_refused_with_its_place_and_cause() {
    for (value, cause) in [
        ("^#.(quit)", "\"#.\" is a reader macro, which a file cannot hold"),
        ("^'a", "\"'\" is a reader macro, which a file cannot hold"),
        (
            "(:cells ^(0 0 \"0:1\"))",
            "a cell is source:column,row with any of t, h, v and r, or a dot; not 0:1",
        ),
        ("(:cells ^(0 0 \".*9999 0:0,0*9999\"))", "a run is past the limit of 16384 cells"),
        (
            "(:cells ^(2147483647 0 \". 0:0,0\"))",
            "a cell is past the limit of 100000000 from the origin",
        ),
        ("(:cells (0 0 \"0:0,0*2\") ^(1 0 \"0:1,0\"))", "cell 1, 0 is given two different tiles"),
        ("^1d999", "the number 1d999 is too large"),
        ("^1/0", "the ratio 1/0 divides by zero"),
        ("^a:b:c", "the symbol a:b:c has too many colons"),
        ("(:resource ^4)", "resource 4 is not in :resources"),
        ("(:vector double-float 1^)", "expected a number, but found \")\""),
        ("(^1 2)", "expected :vector, :color, :list, :cells, :resource or :node, but found 1"),
        ("\"敵\" ^:x 2", ":x is given twice"),
        ("1 :name ^\"a/b\"", "a node's name cannot hold a \"/\": \"a/b\""),
    ] {
        assert_refused(&scene(&format!(":root (a::b :x {value})")), cause);
    }
}

#[test]
fn a_malformed_structure_is_refused_with_its_place_and_cause() {
    for (sections, cause) in [
        (":root ((a::b) ^:x 1)", "a node has no option :x; a property goes in its head"),
        (":root ((a::b) ^:changes ((\"a\")))", "only an instance has :changes"),
        (":resources ((1 :file \"a\") ^(1 :file \"b\"))", "two resources have the number 1"),
        (
            ":resources ((1 :embedded (a::b :x (^:node \"a\"))))",
            "only a node's property can hold a node",
        ),
        (
            ":root ((:instance 1) :changes (^(\"../a\")))",
            "\"../a\" is not a path to a node inside the instance",
        ),
        (
            ":root ((a::b) :children ((a::b :name \"x\") ^(a::b :name \"x\")))",
            "two children of one node are named \"x\"; rename one",
        ),
    ] {
        assert_refused(&scene(sections), cause);
    }
}

#[test]
fn a_path_that_leads_out_of_the_project_is_refused() {
    for path in ["../a.png", "art/../../a.png", "/a.png", "C:\\a.png", "./C:/a.png"] {
        let advice = "put the file in the project's folder";
        assert_refused(
            &scene(&format!(":resources ((1 :file ^\"{path}\"))")),
            &format!("the path \"{path}\" leads out of the project; {advice}"),
        );
    }
}

#[test]
fn a_file_that_is_too_large_or_is_not_text_is_refused() {
    let mut world = World::new();
    world.write("a.scene", b"(:scene\n :format \xff");
    let refusal = "a.scene:2:10: this is not UTF-8 text; save the file as UTF-8";
    assert_eq!(world.try_open("a.scene").unwrap_err(), refusal);
    let sparse = std::fs::File::create(world.folder.path().join("a.scene")).unwrap();
    sparse.set_len(file::MAX_FILE_BYTES + 1).unwrap();
    let refusal = "a.scene: it is over the limit of 256 MiB a file";
    assert_eq!(world.try_open("a.scene").unwrap_err(), refusal);
}

#[test]
fn a_place_is_the_same_with_the_line_ends_of_any_system() {
    for end in ["\n", "\r\n", "\r"] {
        let text = "; é\n(:scene\n\n<<<<<<< HEAD".replace('\n', end);
        let error = file::read_records(&text, "a".as_ref()).err().unwrap().to_string();
        assert!(error.starts_with("a:4:1: git left a conflict marker"), "{error}");
    }
}

#[test]
fn a_file_is_saved_only_with_as_many_values_as_are_read() {
    // With the header, the list, the resource and its value, the group and the connection.
    let items = "t ".repeat(file::MAX_VALUES - 6);
    let text = format!(
        r#"; Not the header, which a save adds
        (:scene :format 1 :resources ((1 :embedded (a :x 1))) :connections (("." a "." b))
         :root ((a :x (:list {items})) :groups (:g)))"#
    );
    let refusal = "the file is past the limit of 10000000 values";
    let mut records = read(&text).unwrap();
    assert_eq!(cause(records.text_to_save()), refusal);
    records.comments.clear();
    assert_eq!(cause(read(&(records.text_to_save().unwrap() + "; One more"))), refusal);
}

fn nested(depth: usize) -> String {
    let (open, close) = ("((test::unit) :children (".repeat(depth - 1), "))".repeat(depth - 1));
    format!(":root {open}(test::unit){close}")
}

#[test]
fn nodes_nest_512_deep_and_no_deeper() {
    let mut world = World::new();
    world.write_scene("a.scene", &nested(512));
    let top = world.open("a.scene");
    world.save_scene(top, "a.scene").unwrap();
    let again = world.open("a.scene");
    assert_eq!(world.descendants(again).count(), 512);
    let refusal = "nodes are nested past the limit of 512 deep";
    assert_eq!(cause(read(&scene(&nested(513)))), refusal);

    world.write_scene("b.scene", r#":resources ((1 :file "a.scene")) :root (:instance 1)"#);
    assert!(world.try_open("b.scene").unwrap_err().ends_with("past the limit of 512 deep"));
}

#[test]
fn lists_nest_64_deep_and_no_deeper() {
    let lists = |depth| {
        read(&scene(&format!(":root (a::b :x {}{})", "(:list ".repeat(depth), ")".repeat(depth))))
    };
    assert!(lists(64).is_ok());
    assert_eq!(cause(lists(65)), "lists are nested past the limit of 64 deep");
}

/// `0.scene` holds `copies` instances of `1.scene`, and so on.
fn chain_of_files(length: usize, copies: usize) -> World {
    let world = World::new();
    for index in 0..length {
        let (next, children) = (index + 1, "(:instance 1)".repeat(copies));
        let root = format!("((test::unit) :children ({children}))");
        let root = if copies == 1 { &children } else { &root };
        let sections = format!(":resources ((1 :file \"{next}.scene\")) :root {root}");
        world.write_scene(&format!("{index}.scene"), &sections);
    }
    world.write_scene(&format!("{length}.scene"), ":root (test::unit)");
    world
}

#[test]
fn instances_that_multiply_past_five_million_nodes_are_refused_before_any_is_made() {
    let error = chain_of_files(9, 10).try_open("0.scene").unwrap_err();
    assert!(error.ends_with("11111111 nodes, past the limit of 5000000"), "{error}");
}

#[test]
fn scenes_inherit_512_deep_and_no_deeper() {
    let mut world = chain_of_files(600, 1);
    assert!(world.try_open("0.scene").unwrap_err().ends_with("past the limit of 512 deep"));
    assert!(world.try_open("89.scene").is_ok());
}

#[test]
fn embedded_resources_hold_each_other_128_deep_and_no_deeper() {
    let file = |count: u32, next: &dyn Fn(u32) -> u32| {
        let link = |n| format!("({n} :embedded (test::stats :next (:resource {})))", next(n));
        let links: String = (1..=count).map(link).collect();
        scene(&format!(":resources ({links}) :root (test::unit :stats (:resource 1))"))
    };
    let too_deep = "embedded resources hold each other more than 128 deep";
    assert!(read(&file(1000, &|_| 1)).is_ok());
    for count in [129, 50_000] {
        let shapes: [&dyn Fn(u32) -> u32; 3] =
            [&|n| (n + 1).min(count), &|n| (n - 1).max(1), &|n| n % count + 1];
        for next in shapes {
            assert!(cause(read(&file(count, next))).starts_with(too_deep));
        }
    }

    let mut world = World::new();
    world.write("a.scene", file(128, &|n| (n + 1).min(128)));
    let unit = world.open("a.scene");
    world.save_scene(unit, "b.scene").unwrap();
    let next = Some(world.unit(unit, ".").stats.clone());
    world.unit(unit, ".").stats = pyssel::Res::new(Stats { health: 1, next });
    assert!(cause(world.save_scene(unit, "b.scene")).contains(too_deep));
}

#[test]
fn a_scene_whose_layers_are_too_large_together_is_not_saved() {
    let one_per_chunk =
        (0..1 << 10).map(|n| (ivec2(n * Chunk::SIDE, 0), TileId::new(0, 0, 0).into()));
    let layer = Value::Cells(one_per_chunk.collect());
    let mut records = read(&scene(":root (a::b)")).unwrap();
    let root = records.root();
    records[root].fields.set("x".into(), Some(Value::List(vec![layer; 129].into())));
    let refusal = "the file's tile layers are past the limit of 131072 chunks";
    assert_eq!(cause(records.text_to_save()), refusal);
}

#[test]
fn a_resource_that_holds_itself_where_a_number_belongs_is_refused() {
    let mut world = World::new();
    let stats = "(1 :embedded (test::stats :health (:resource 1)))";
    world.write_scene("a.scene", &format!(":resources ({stats}) :root (test::unit)"));
    let error = world.try_open("a.scene").unwrap_err();
    assert!(error.contains("not a resource of class test::stats"), "{error}");
}
