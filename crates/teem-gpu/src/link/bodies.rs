//! The part of the shader that follows from a body's description.

use teem_rules::catalog::BodyInfo;
use teem_rules::record::{Column, Field};

use super::constant;
use super::names::{drive_name, instance_name, own_drives, symbol_name, symbols};
use crate::tuning::{Order, Tier, tuning};

const HOT_BUFFERS: [&str; 2] = ["first_pairs", "second_pairs"];

/// In the templates, `$body` stands for the body's name and `$Body` for its record.
pub fn in_wgsl(body: &BodyInfo) -> String {
    let tuning = tuning(body);
    let only_if = |is_used: bool, text: &'static str| if is_used { text } else { "" };
    let parts = [
        &constants(body),
        &record(body),
        &ask(body),
        include_str!("../shaders/body/index.wgsl"),
        only_if(body.looks, include_str!("../shaders/body/centres.wgsl")),
        include_str!("../shaders/body/decide.wgsl"),
        only_if(body.gathers, include_str!("../shaders/body/resolve.wgsl")),
        only_if(!body.gathers, "fn $body_file_claim(me: $Body) {}\n"),
        only_if(body.nests, include_str!("../shaders/body/commit.wgsl")),
        tuning.twins.unwrap_or(
            "fn $body_tuned_turn(w: Gpu, me: $Body) -> $Body { return $body_turn_Gpu(w, me); }\n",
        ),
    ];
    let row_in_turn = match tuning.order {
        Order::Index => "row_by_index(turn)",
        Order::Patches => "row_as_listed(turn)",
        Order::Any | Order::Tiles => "turn",
    };

    parts
        .concat()
        .replace("$row_in_turn", row_in_turn)
        .replace("$body", body.name)
        .replace("$Body", &record_name(body))
}

pub fn record_name(body: &BodyInfo) -> String {
    body.name[..1].to_uppercase() + &body.name[1..]
}

/// What asks `me` for the answer of a kind of drive, whose block is at the expression `block`.
pub fn call_to_drive(body: &BodyInfo, kind: usize, block: &str) -> String {
    let scripted =
        || own_drives(body).iter().position(|drive| drive.is_scripted).expect("every body has one");
    let kind = if kind < body.rules.len() { kind } else { scripted() };
    match Tier::of_drive(body, body.drives[kind]) {
        Tier::Tuned => format!("{}_tuned_ask(w, me, {block}, {kind}u)", body.name),
        _ => format!("{}(w, me, {block})", instance_name(&drive_name(body, body.rules[kind]))),
    }
}

/// Its settings' words, its drives' variables, and the kinds that have tuned twins.
fn constants(body: &BodyInfo) -> String {
    let mut text: String =
        body.settings.iter().map(|setting| constant(setting.symbol, setting.word)).collect();
    for (kind, drive) in (0..).zip(own_drives(body)) {
        text.extend(
            symbols(drive)
                .map(|(symbol, value)| constant(&symbol_name(body, drive, symbol), value)),
        );
        if Tier::of_drive(body, drive) == Tier::Tuned {
            text += &constant(&format!("{}_{}_KIND", body.name, drive.name).to_uppercase(), kind);
        }
    }
    text
}

/// The twin of the `BODY_ask` of Rust, with only the drives of the kernel's tier.
fn ask(body: &BodyInfo) -> String {
    let mut text = "fn $body_ask_Gpu(w: Gpu, me: $Body, block: u32) -> Intent {\n let kind = Gpu_setting(w, block + DRIVE_KIND);\n".to_string();
    for (kind, drive) in own_drives(body).iter().enumerate() {
        let (tier, call) = (Tier::of_drive(body, drive), call_to_drive(body, kind, "block"));
        // The kinds after the body's own are answered by rules.
        let or_later = if drive.is_scripted {
            format!(" || kind >= {}u", body.rules.len())
        } else {
            String::new()
        };
        if tier != Tier::Tuned {
            text += &format!(
                "    if w.tier >= {}u && (kind == {kind}u{or_later}) {{ return {call}; }}\n",
                tier as u32
            );
        }
    }
    text + match tuning(body).tuned_drives {
        [] => " return skip(Reason_NothingToDo);\n}\n",
        _ => " return $body_tuned_ask(w, me, block, kind);\n}\n",
    }
}

/// Its record as a struct, with `load_BODY(row)` and `store_BODY(row, me)`.
fn record(body: &BodyInfo) -> String {
    let (hot, words) = (&HOT_BUFFERS[..body.hot_pairs], body.record_words());
    let members: Vec<_> =
        body.fields.iter().map(|field| format!("{}: {}", field.name, type_of(field))).collect();
    let unpacked = body.fields.iter().map(|field| {
        let parts: Vec<_> = field.columns[..field.parts].iter().map(unpacked).collect();
        format!("{}({})", type_of(field), parts.join(", "))
    });
    let mut packed = vec![Vec::new(); words];
    for field in body.fields {
        for (part, column) in field.columns[..field.parts].iter().enumerate() {
            let value = if field.parts == 1 {
                format!("u32(me.{})", field.name)
            } else {
                format!("u32(me.{}[{part}])", field.name)
            };
            let fitted = if column.saturates {
                format!("min({value}, {}u)", column.mask())
            } else {
                format!("({value} & {}u)", column.mask())
            };
            packed[column.word].push(format!("({fitted} << {}u)", column.shift));
        }
    }
    let packed = |word: usize| packed[word].join(" | ");
    let (mut loads, mut stores) = (String::new(), String::new());
    for (pair, buffer) in hot.iter().enumerate() {
        let [low, high] = [2 * pair, 2 * pair + 1];
        loads += &format!(
            " let pair_{pair} = {buffer}[row];\n let word_{low} = pair_{pair}.x;\n let word_{high} = pair_{pair}.y;\n"
        );
        stores += &format!(" {buffer}[row] = vec2({}, {});\n", packed(low), packed(high));
    }
    for (offset, word) in (2 * hot.len()..words).enumerate() {
        let at = format!("in_rows(row, {offset}u)");
        loads += &format!(" let word_{word} = rows[{at}];\n");
        stores += &format!(" rows[{at}] = {};\n", packed(word));
    }
    let (members, unpacked) = (members.join(", "), unpacked.collect::<Vec<_>>().join(", "));
    format!(
        "struct $Body {{ {members} }}\nfn load_$body(row: u32) -> $Body {{\n{loads} return $Body({unpacked});\n}}\nfn store_$body(row: u32, me: $Body) {{\n{stores}}}\n"
    )
}

fn type_of(field: &Field) -> &'static str {
    match field.parts {
        1 if field.columns[0].is_signed => "i32",
        1 => "u32",
        _ => "vec3<i32>",
    }
}

/// As `Column::get` has it.
fn unpacked(&Column { word, shift, bits, is_signed, .. }: &Column) -> String {
    let kind = if is_signed { "i32" } else { "u32" };
    format!("({kind}(word_{word} << {}u) >> {}u)", 32 - bits - shift, 32 - bits)
}
