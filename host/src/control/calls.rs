//! The request `call`. In edit mode, the nodes in its arguments and its result are indices.

use copra::{Context, HandleKind, Property, Result, Schema, Value, Wire, bail};
use copra_abi::NodeId;
use copra_core::document::to_json;
use copra_core::engine::Engine;
use serde_json::Value as Json;

use super::request::{read, to_value};
use crate::services::Call;

type Nodes<'a> = &'a [(NodeId, usize)];

fn indices_to_nodes(value: &mut Value, schema: &Schema, nodes: Nodes<'_>) -> Result {
    match (schema, value) {
        (Schema::Node, value @ &mut Value::Int(_)) => {
            let found =
                nodes.get(value.to::<usize>()?).context("there is no node with that index")?;
            *value = found.0.to_value();
            Ok(())
        }
        (Schema::Optional { of }, value) => indices_to_nodes(value, of, nodes),
        (Schema::List { of, .. }, Value::List(items)) => {
            items.iter_mut().try_for_each(|item| indices_to_nodes(item, of, nodes))
        }
        (_, Value::Record(entries)) => entries.iter_mut().try_for_each(|(key, value)| {
            let field = schema.fields().iter().find(|field| field.name == *key);
            let inner = if let Schema::Map { of } = schema {
                Some(&**of)
            } else {
                field.map(|it| &it.schema)
            };
            inner.map_or(Ok(()), |schema| indices_to_nodes(value, schema, nodes))
        }),
        _ => Ok(()),
    }
}

fn nodes_to_indices(value: &mut Value, nodes: Nodes<'_>) {
    match value {
        &mut Value::Handle(HandleKind::NODE, bits) => {
            *value = nodes.iter().position(|it| u64::from(it.0) == bits).to_value();
        }
        Value::List(items) => items.iter_mut().for_each(|item| nodes_to_indices(item, nodes)),
        Value::Record(entries) => {
            entries.iter_mut().for_each(|it| nodes_to_indices(&mut it.1, nodes))
        }
        _ => {}
    }
}

pub fn call(engine: &Engine, request: &Json, nodes: Option<Nodes<'_>>) -> Result<Json> {
    let (interface, name): (String, String) =
        (read(request, "interface")?, read(request, "method")?);
    let provider = read::<Option<String>>(request, "provider")?.unwrap_or_default();
    let call = Call::find(engine, &interface, &provider, &name)?;
    let (given, wanted) = (
        read::<Option<Vec<Json>>>(request, "arguments")?.unwrap_or_default(),
        &call.method.arguments,
    );
    if given.len() != wanted.len() {
        bail!("`{name}` takes {} arguments, not {}", wanted.len(), given.len());
    }
    let mut arguments = given.iter().map(to_value).collect::<Result<Vec<_>>>()?;
    for (argument, schema) in arguments.iter_mut().zip(wanted) {
        indices_to_nodes(argument, schema, nodes.unwrap_or_default())?;
    }
    let mut result = Wire::new(&call.make(arguments)?).decode()?;
    nodes.iter().for_each(|nodes| nodes_to_indices(&mut result, nodes));
    Ok(to_json(&result))
}
