//! `--format jsonl`: one JSON object a step.

use std::io::{self, Write};

use carom::{BodyId, ContactEvent, ContactKind, Impact};
use serde::{Serialize, Serializer};

use super::Report;
use crate::space::{Numbers, Space};
use crate::stepper::Stepper;

/// Events wait for their line up to this many bytes. Beyond that, the line is begun early, with its events first.
const MOST_WAITING_BYTES: usize = 1 << 20;

pub struct Jsonl {
    with_events: bool,
    with_contacts: bool,
    /// The events that are not yet written, already as JSON with commas between them.
    events: Vec<u8>,
    /// Whether the next line has been begun.
    spilled: bool,
    set_aside: Vec<BodyId>,
}

#[derive(Serialize)]
struct Event<'a> {
    kind: &'static str,
    time: f64,
    a: &'a str,
    b: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    joint: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    facet: Option<u32>,
    #[serde(flatten)]
    hit: Option<Hit>,
}

#[derive(Serialize)]
struct Hit {
    point: Numbers,
    normal: Numbers,
    speed: f32,
    impulse: f32,
}

#[derive(Serialize)]
struct Touch<'a> {
    a: &'a str,
    b: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    facet: Option<u32>,
    point: Numbers,
    normal: Numbers,
    force: Numbers,
}

impl Jsonl {
    pub fn new(with_events: bool, with_contacts: bool) -> Self {
        Self { with_events, with_contacts, events: Vec::new(), spilled: false, set_aside: Vec::new() }
    }

    fn push(&mut self, event: &Event) {
        if self.spilled || !self.events.is_empty() {
            self.events.push(b',');
        }
        serde_json::to_writer(&mut self.events, event).expect("writing to memory cannot fail");
    }

    fn write_events(&mut self, out: &mut impl Write, before: &[u8], after: &[u8]) -> io::Result<()> {
        [before, &self.events, after].iter().try_for_each(|bytes| out.write_all(bytes))?;
        self.events.clear();
        Ok(())
    }

    fn push_impact<D: Space>(&mut self, run: &Stepper<D>, impact: &Impact<D>) {
        self.push(&Event {
            kind: "impact",
            time: run.event_time(impact.time),
            a: run.name(impact.a),
            b: run.name(impact.b),
            joint: None,
            facet: impact.facet,
            hit: Some(Hit {
                point: D::vector_numbers(impact.point),
                normal: D::vector_numbers(impact.normal),
                speed: impact.speed,
                impulse: impact.impulse,
            }),
        });
    }

    fn push_contact<D: Space>(&mut self, run: &Stepper<D>, contact: &ContactEvent) {
        let kind = match contact.kind {
            ContactKind::Begin => "contact_begin",
            ContactKind::End => "contact_end",
            ContactKind::SensorEnter => "sensor_enter",
            ContactKind::SensorExit => "sensor_exit",
            ContactKind::Crush => "crush",
            _ => return,
        };
        self.push(&Event {
            kind,
            time: run.event_time(contact.time),
            a: run.name(contact.a),
            b: run.name(contact.b),
            joint: None,
            facet: contact.facet,
            hit: None,
        });
    }
}

impl<D: Space> Report<D> for Jsonl {
    fn note(&mut self, run: &Stepper<D>) {
        self.set_aside.extend(run.world().bodies_set_aside());
        if !self.with_events {
            return;
        }
        // Merge the two lists by time, so that a bounce is written as begin, impact, end.
        let mut contacts = run.world().contact_events().iter().peekable();
        for impact in run.world().impacts() {
            let comes_first = |contact: &&ContactEvent| match contact.kind {
                ContactKind::Begin => contact.time <= impact.time,
                _ => contact.time < impact.time,
            };
            while let Some(contact) = contacts.next_if(comes_first) {
                self.push_contact(run, contact);
            }
            self.push_impact(run, impact);
        }
        contacts.for_each(|contact| self.push_contact(run, contact));
        for (joint, event) in run.broken_joints() {
            let (a, b) = (run.name(event.a), run.name(event.b));
            self.push(&Event {
                kind: "joint_break",
                time: run.time(),
                a,
                b,
                joint: Some(joint),
                facet: None,
                hit: None,
            });
        }
    }

    fn spill(&mut self, out: &mut impl Write) -> io::Result<()> {
        if self.events.len() > MOST_WAITING_BYTES {
            self.write_events(out, if self.spilled { b"" } else { br#"{"events":["# }, b"")?;
            self.spilled = true;
        }
        Ok(())
    }

    fn write(&mut self, run: &Stepper<D>, out: &mut impl Write) -> io::Result<()> {
        let spilled = std::mem::take(&mut self.spilled);
        if spilled {
            self.write_events(out, b"", b"],")?;
        } else {
            out.write_all(b"{")?;
        }
        write!(out, r#""step":{},"time":"#, run.step())?;
        serde_json::to_writer(&mut *out, &run.time())?;
        let hash = run.world().state_hash();
        write!(out, r#","hash":"{hash:016x}","bodies":"#)?;
        let bodies = run.moving_bodies().map(|body| (run.name(body.id()), D::state_of(&body)));
        serde_json::Serializer::new(&mut *out).collect_map(bodies)?;
        if !spilled {
            self.write_events(out, br#","events":["#, b"]")?;
        }
        if self.with_contacts {
            out.write_all(br#","contacts":"#)?;
            let touches = run.world().contacts().map(|contact| Touch {
                a: run.name(contact.a),
                b: run.name(contact.b),
                facet: contact.facet,
                point: D::vector_numbers(contact.point),
                normal: D::vector_numbers(contact.normal),
                force: D::vector_numbers(contact.force),
            });
            serde_json::Serializer::new(&mut *out).collect_seq(touches)?;
        }
        if !self.set_aside.is_empty() {
            out.write_all(br#","set_aside":"#)?;
            let names = self.set_aside.drain(..).map(|body| run.name(body));
            serde_json::Serializer::new(&mut *out).collect_seq(names)?;
        }
        out.write_all(b"}\n")
    }
}
