use super::*;
use crate::support::corpus;

#[test]
fn every_node_of_the_real_scenes_is_where_godot_has_it() {
    for file in corpus("godot", &["tscn"]) {
        let desk = Desk::default();
        let level = Level::from(&desk, desk.import(&file).unwrap());
        let expected = std::fs::read_to_string(file.with_extension("expected.tsv")).unwrap();
        let rows: Vec<Vec<_>> =
            expected.lines().skip(1).map(|row| row.split('\t').collect()).collect();
        let all = level.tree.descendants(level.root);
        assert!(all.eq(rows.iter().map(|row| level.id(row[0]))), "{file:?} has other nodes");
        for row in rows.iter().filter(|row| row[2] != "-") {
            let [x, y, rotation] = [2, 3, 4].map(|column| row[column].parse().unwrap());
            let pose = level.tree.global_transform(level.id(row[0]));
            let turn = pose.matrix2.x_axis.angle_to(DVec2::from_angle(rotation));
            let is_near = pose.translation.distance(DVec2::new(x, y)) <= 0.02 && turn.abs() < 1e-4;
            assert!(is_near, "{file:?}: {row:?} is at {pose}");
        }
    }
}
