//! A name means one device or one architecture, and one device is the reference.

use std::collections::HashMap;

use super::own_catalog::clash_severity;
use crate::catalog::Catalog;
use crate::support::diagnostic::{Diagnostics, Place};

pub fn check(catalog: &Catalog, faults: &mut Diagnostics) {
    check_driver_names(catalog, faults);
    check_one_reference(catalog, faults);
    check_architecture_names(catalog, faults);
}

pub fn check_known_architecture(
    catalog: &Catalog,
    name: &str,
    at: Place,
    faults: &mut Diagnostics,
) {
    if catalog.architectures.is_none() || catalog.has_unreadable("knowledge/devices/") {
        return;
    }
    let known = catalog.architecture_names();
    if !known.contains(name) {
        faults.unknown(at, "architecture", name, &known);
    }
}

fn check_driver_names(catalog: &Catalog, faults: &mut Diagnostics) {
    let mut owners = HashMap::new();
    let mut built_in_first = Vec::from_iter(&catalog.devices);
    built_in_first.sort_by_key(|device| !catalog.is_beneath_own(device.path()));
    for device in built_in_first {
        for name in &device.driver_names {
            if let Some(owner) = owners.insert(name, device) {
                let at = device.at("/driver_names");
                let severity = clash_severity(catalog, &owner.at("/driver_names"), &at);
                faults.add(severity, at, format!("`{name}` is also a name of `{}`", owner.id));
            }
        }
    }
}

fn check_one_reference(catalog: &Catalog, faults: &mut Diagnostics) {
    let references = catalog.devices.iter().filter(|device| device.reference).count();
    if references != 1 && !catalog.has_unreadable("knowledge/devices/") {
        let message = format!("{references} devices have `reference: true`, but exactly one must");
        let fault = faults.error(Place::File("knowledge/devices".into()), message);
        if catalog.own.is_some() {
            fault.help("the built-in catalog has its reference; name yours in casebook.yaml, as `reference: ID`");
        }
    }
}

fn check_architecture_names(catalog: &Catalog, faults: &mut Diagnostics) {
    let Some(file) = &catalog.architectures else { return };
    let mut first_use: HashMap<&String, Place> = HashMap::new();
    for (family_index, family) in file.families.iter().enumerate() {
        for (index, architecture) in family.architectures.iter().enumerate() {
            for name in architecture.aliases.iter().chain([&architecture.name]) {
                let at = file.at(format!("/families/{family_index}/architectures/{index}"));
                if let Some(first) = first_use.insert(name, at.clone()) {
                    let severity = clash_severity(catalog, &first, &at);
                    faults.add(severity, at, format!("`{name}` already names an architecture"));
                }
            }
        }
    }
}
