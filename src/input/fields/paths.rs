//! Follows the paths of `--field` and `--keep` into a value, which may also be JSON held in text.

use std::borrow::Cow;

use super::role::{Node, Role};
use super::schema::Schema;
use super::value::{Value, for_each_child};

/// Hands over each value that a path leads to from `node`, with its role.
pub fn follow<'a>(
    node: Node,
    value: &Value<'a>,
    schema: &Schema,
    take: &mut dyn FnMut(Role, Value<'a>),
) {
    match value {
        Value::Nested(json) | Value::Text(Cow::Borrowed(json)) => {
            for_each_child(json, |key, child| {
                let mut role = schema.role_within(Some(node), key);
                role.inner.inspect(|&inner| follow(inner, &child, schema, take));
                if role.is_used() {
                    role.inner = None;
                    take(role, child);
                }
            });
        }
        Value::Text(Cow::Owned(json)) => {
            follow(node, &Value::Nested(json), schema, &mut |role, found| {
                take(role, found.to_owned_text())
            });
        }
    }
}

/// Follows the paths from a record's values, and lets those that yield do so.
#[inline]
pub fn resolve(values: &mut Vec<(Role, Value)>, schema: &Schema) {
    if !values.iter().all(|(role, _)| role.is_direct()) {
        resolve_indirect(values, schema);
    }
}

fn resolve_indirect(values: &mut Vec<(Role, Value)>, schema: &Schema) {
    let mut found = Vec::new();
    for (role, value) in values.iter_mut() {
        role.inner
            .take()
            .inspect(|&inner| follow(inner, value, schema, &mut |role, it| found.push((role, it))));
    }
    values.append(&mut found);
    Role::settle(
        values.iter_mut().filter(|(_, value)| !value.as_str().is_empty()).map(|(role, _)| role),
    );
}
