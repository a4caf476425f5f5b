//! Finds the gizmos in a component's schema, down through its records and lists.

use std::rc::Rc;

use copra::Value;
use copra::reflect::{Field, GizmoKind, Schema};

use super::figure::Figure;
use super::handles::Changes;

#[derive(Clone, Debug, PartialEq)]
enum Step {
    Key(String),
    Item(usize),
}

/// A figure, and where in a component its record is.
#[derive(Clone, Debug)]
pub struct Found {
    pub figure: Figure,
    /// The start of the component's property paths.
    component: String,
    /// The component's properties, with their defaults.
    properties: Rc<Value>,
    steps: Vec<Step>,
}

pub fn has_gizmos(fields: &[Field]) -> bool {
    fn within(schema: &Schema) -> bool {
        match schema {
            Schema::Optional { of } | Schema::List { of, .. } | Schema::Map { of } => within(of),
            Schema::Record { fields } => has_gizmos(fields),
            Schema::Variants { variants } => variants.iter().any(|it| has_gizmos(&it.fields)),
            _ => false,
        }
    }
    fields.iter().any(|field| !field.gizmos.is_empty() || within(&field.schema))
}

fn with_defaults(fields: &[Field], written: &Value) -> Value {
    let entry = |field: &Field| {
        (field.name.clone(), written.get(&field.name).unwrap_or(&field.default).clone())
    };
    Value::Record(fields.iter().map(entry).collect())
}

fn has_fixed_length(schema: &Schema) -> bool {
    match schema {
        Schema::Optional { of } => has_fixed_length(of),
        other => matches!(other, Schema::List { length: Some(_), .. }),
    }
}

/// The fewest points of the two standard shapes for which one more or less is an error. No schema
/// can say that.
fn exact_count(record: &Value) -> Option<usize> {
    let is = |key, word: &str| record.get(key) == Some(&word.into());
    is("shape", "segment").then_some(2).or(is("type", "bezier").then_some(3))
}

#[derive(Default)]
struct Search {
    steps: Vec<Step>,
    found: Vec<(Figure, Vec<Step>)>,
}

impl Search {
    fn record(&mut self, fields: &[Field], written: &Value) {
        let record = with_defaults(fields, written);
        for (field, (key, value)) in fields.iter().zip(record.entries()) {
            let can_grow = !has_fixed_length(&field.schema);
            let figures =
                field.gizmos.iter().filter_map(|it| Figure::new(it, key, &record, can_grow));
            for mut figure in figures {
                exact_count(written).into_iter().for_each(|count| figure.grow_only_to(count));
                self.found.push((figure, self.steps.clone()));
            }
            if matches!(value, Value::List(_) | Value::Record(_)) && field.gizmos.is_empty() {
                self.step(Step::Key(key.clone()), &field.schema, value);
            }
        }
    }

    fn step(&mut self, step: Step, schema: &Schema, value: &Value) {
        self.steps.push(step);
        self.value(schema, value);
        self.steps.pop();
    }

    fn value(&mut self, schema: &Schema, value: &Value) {
        match (schema, value) {
            (Schema::Optional { of }, _) => self.value(of, value),
            (Schema::List { of, .. }, Value::List(items)) => {
                items.iter().enumerate().for_each(|(at, item)| self.step(Step::Item(at), of, item));
            }
            (Schema::Map { of }, Value::Record(entries)) => {
                entries.iter().for_each(|(key, item)| self.step(Step::Key(key.clone()), of, item));
            }
            (Schema::Record { fields }, Value::Record(_)) => self.record(fields, value),
            (Schema::Variants { variants }, _)
                if let Some(Value::Text(name)) = value.get("type") =>
            {
                let fields =
                    variants.iter().find(|it| it.name == *name).map_or(&[][..], |it| &it.fields);
                self.record(fields, value);
            }
            _ => {}
        }
    }
}

/// The figures of a component, given the record that its file writes.
pub fn find(component: &str, fields: &[Field], written: &Value) -> Vec<Found> {
    let mut search = Search::default();
    search.record(fields, written);
    let properties = Rc::new(with_defaults(fields, written));
    let is_of_camera = fields.iter().flat_map(|it| &it.gizmos).any(|it| it.kind == GizmoKind::View);
    let found = |(figure, steps)| Found {
        figure: Figure { is_of_camera, ..figure },
        component: component.to_owned(),
        properties: properties.clone(),
        steps,
    };
    search.found.into_iter().map(found).collect()
}

fn part<'a>(value: &'a mut Value, step: &Step) -> Option<&'a mut Value> {
    match (value, step) {
        (Value::List(items), Step::Item(at)) => items.get_mut(*at),
        (Value::Record(entries), Step::Key(key)) => {
            entries.iter_mut().find(|it| it.0 == *key).map(|it| &mut it.1)
        }
        _ => None,
    }
}

impl Found {
    /// Whether it is inside a property, as a shape of a drawing is.
    pub fn is_nested(&self) -> bool {
        !self.steps.is_empty()
    }

    /// The path of its property, such as `draw.shapes.0.radius`.
    pub fn path(&self) -> String {
        let steps = self.steps.iter().map(|step| match step {
            Step::Key(key) => format!("{key}."),
            Step::Item(at) => format!("{at}."),
        });
        format!("{}.{}{}", self.component, steps.collect::<String>(), self.figure.key)
    }

    /// The paths and values of the component's properties that these changes make different.
    pub fn assignments(&self, changes: Changes) -> Vec<(String, Value)> {
        let mut after = Value::clone(&self.properties);
        if let Some(record) = self.steps.iter().try_fold(&mut after, part) {
            changes.into_iter().for_each(|(key, value)| record.insert(&key, value));
        }
        let pairs = after.entries().iter().zip(self.properties.entries());
        let changed = pairs.filter(|(after, before)| !is_same(&after.1, &before.1));
        changed
            .map(|((key, value), _)| (format!("{}.{key}", self.component), value.clone()))
            .collect()
    }
}

/// Whole numbers count as the same whether or not they are written with a point.
fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        (Value::Record(a), Value::Record(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.0 == b.0 && is_same(&a.1, &b.1))
        }
        _ => a == b || a.as_number().is_some_and(|number| Some(number) == b.as_number()),
    }
}

#[cfg(test)]
mod tests {
    use copra::Properties;
    use copra::glam::Vec2;
    use copra::standard::physics::{ColliderDef, JointDef};
    use copra::standard::shapes::DrawDef;
    use copra_editor_model::{from_json, to_json};
    use serde_json::{Value as Json, json};

    use super::super::figure::{Form, Setting};
    use super::super::handles::Handle;
    use super::*;

    fn found<T: Properties>(written: Json) -> Vec<Found> {
        find("it", &T::fields(), &from_json(&written))
    }

    fn paths<T: Properties>(written: Json) -> Vec<String> {
        found::<T>(written).iter().map(Found::path).collect()
    }

    #[test]
    fn a_collider_shows_the_gizmo_of_its_shape() {
        assert_eq!(paths::<ColliderDef>(json!({})), ["it.size", "it.offset"]);
        assert_eq!(paths::<ColliderDef>(json!({ "shape": "circle" })), ["it.radius", "it.offset"]);
        assert_eq!(paths::<ColliderDef>(json!({ "size": "wrong" })), ["it.offset"]);
    }

    #[test]
    fn a_groove_has_two_points_and_no_more_in_the_other_nodes_space() {
        let all = found::<JointDef>(json!({ "kind": "groove", "other": "rail" }));
        let groove = &all.iter().find(|it| it.figure.key == "groove").unwrap().figure;
        assert!(matches!(groove.form, Form::Points { can_grow: false, .. }));
        assert_eq!(groove.other, "rail");
    }

    #[test]
    fn a_segment_and_a_bezier_curve_offer_no_number_of_points_that_is_an_error() {
        let setting = Setting { size: Vec2::ONE, screen: Vec2::ONE, point: 1.0 };
        let curve = |points| {
            let shapes = json!({ "shapes": [{ "type": "bezier", "points": points }] });
            found::<DrawDef>(shapes).remove(0).figure
        };
        let segment = json!({ "shape": "segment", "points": [[0, 0], [9, 0]] });
        let whole = [
            (found::<ColliderDef>(segment).remove(0).figure, 2),
            (curve(json!([[0, 0], [1, 5], [5, 5], [6, 0]])), 4),
        ];
        for (figure, count) in whole {
            assert_eq!(figure.handles(setting).len(), count);
            assert_eq!(figure.remove(Handle::Point(0)), None);
        }
        let started = curve(json!([])).drag(
            Handle::Insert(0),
            Vec2::new(8.0, 4.0),
            Default::default(),
            setting,
        );
        assert_eq!(to_json(&started[0].1), json!([[0, 0], [4, 2], [8, 4]]));
    }

    #[test]
    fn a_change_inside_a_list_leaves_the_rest_as_it_was_written() {
        let shapes = |radius| json!([{ "type": "later" }, { "type": "dot", "radius": radius, "center": [1.5, 2] }]);
        let all = found::<DrawDef>(json!({ "shapes": shapes(5) }));
        assert_eq!(all[1].path(), "it.shapes.1.radius");
        let assigned = all[1].assignments(vec![("radius".into(), Value::Int(9))]);
        assert_eq!(to_json(&Value::Record(assigned)), json!({ "it.shapes": shapes(9) }));
        assert_eq!(all[1].assignments(vec![("radius".into(), Value::Float(5.0))]), []);
    }
}
