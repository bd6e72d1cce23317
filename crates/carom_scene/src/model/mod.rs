//! A scene as it is written: one model for RON and JSON, 2D and 3D.
//!
//! A field that is `None` keeps the engine's default.

mod ball;
mod facets;
mod inertia;
mod joint;
mod net;
mod region;
#[cfg(feature = "schema")]
pub mod schema;

use serde::Deserialize;

pub use self::ball::{CurveFile, FrictionMapFile, PresetFile};
pub use self::facets::{FacetMaterialFile, FacetMaterialsFile};
pub use self::inertia::InertiaFile;
pub use self::joint::{DriveFile, FrameFile, FreedomsFile, JointFields, JointFile, JointKindFile, MotorFile};
pub use self::net::{NetFile, NetShapeFile, TiedFile};
pub use self::region::{FluidFile, ForceFieldFile};
use crate::limits::{Counted, Counter, MAX_POLYHEDRON_TRIANGLES, MAX_POLYHEDRON_VERTICES, MAX_SORTED};
use crate::values::{List, Numbers, Real, Triangle, Whole};

pub const DEFAULT_HZ: f64 = 60.0;
pub const DEFAULT_DURATION: f64 = 10.0;

impl Counted for BodyFile {
    const COUNTER: Counter = Counter::Bodies;
}
impl Counted for ColliderFile {
    const COUNTER: Counter = Counter::Colliders;
}
impl<Fields> Counted for JointFile<Fields> {
    const COUNTER: Counter = Counter::Joints;
}
impl Counted for PolygonPoint {
    const COUNTER: Counter = Counter::PolygonPoints;
}
impl Counted for MaterialPairFile {}
impl Counted for LockFile {}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "Scene", deny_unknown_fields, expecting = "a scene")]
pub struct SceneFile {
    /// Where an editor finds this schema. Carom ignores it.
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    #[cfg_attr(feature = "schema", schemars(extend("minimum" = 1, "maximum" = crate::limits::VERSION)))]
    pub version: Real,
    #[cfg_attr(feature = "schema", schemars(extend("type" = "integer", "minimum" = 2, "maximum" = 3)))]
    pub dimensions: Real,
    pub gravity: Option<Numbers>,
    pub hz: Option<Real>,
    pub duration: Option<Real>,
    pub sleep: Option<bool>,
    pub seed: Option<Whole<u64>>,
    pub air_density: Option<Real>,
    pub wind: Option<Numbers>,
    pub bodies: Option<List<BodyFile>>,
    pub nets: Option<List<NetFile>>,
    pub joints: Option<List<JointFile>>,
    pub material_pairs: Option<List<MaterialPairFile, MAX_SORTED>>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "MaterialPair", deny_unknown_fields, expecting = "`a`, `b`, and `friction` or `restitution`")]
pub struct MaterialPairFile {
    pub a: String,
    pub b: String,
    pub friction: Option<Real>,
    pub restitution: Option<Real>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "Body", deny_unknown_fields, expecting = "a body")]
pub struct BodyFile {
    pub name: Option<String>,
    pub kind: Option<KindFile>,
    pub position: Option<Numbers>,
    pub rotation: Option<Numbers>,
    pub velocity: Option<Numbers>,
    pub angular_velocity: Option<Numbers>,
    pub linear_damping: Option<Real>,
    pub angular_damping: Option<Real>,
    pub gravity_scale: Option<Real>,
    pub locks: Option<List<LockFile>>,
    pub max_speed: Option<Real>,
    pub max_angular_speed: Option<Real>,
    pub can_sleep: Option<bool>,
    pub enabled: Option<bool>,
    pub mass_properties: Option<Box<MassFile>>,
    pub preset: Option<PresetFile>,
    pub drag: Option<CurveFile>,
    pub lift: Option<CurveFile>,
    pub drag_by_spin: Option<CurveFile>,
    pub lift_by_spin: Option<CurveFile>,
    pub spin_decay: Option<CurveFile>,
    pub colliders: Option<List<ColliderFile>>,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum KindFile {
    #[serde(alias = "Dynamic", alias = "DYNAMIC")]
    Dynamic,
    #[serde(alias = "Static", alias = "STATIC")]
    Static,
    #[serde(alias = "Kinematic", alias = "KINEMATIC")]
    Kinematic,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum LockFile {
    #[serde(alias = "X")]
    X,
    #[serde(alias = "Y")]
    Y,
    #[serde(alias = "Z")]
    Z,
    #[serde(alias = "TurnX", alias = "TURN_X")]
    TurnX,
    #[serde(alias = "TurnY", alias = "TURN_Y")]
    TurnY,
    #[serde(alias = "TurnZ", alias = "TURN_Z")]
    TurnZ,
    #[serde(alias = "Translation", alias = "TRANSLATION")]
    Translation,
    #[serde(alias = "Rotation", alias = "ROTATION")]
    Rotation,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "MassProperties", deny_unknown_fields, expecting = "`mass`, `centre` and `inertia`")]
pub struct MassFile {
    pub mass: Real,
    pub centre: Option<Numbers>,
    pub inertia: InertiaFile,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "Collider", deny_unknown_fields, expecting = "a collider")]
pub struct ColliderFile {
    pub shape: ShapeFile,
    pub position: Option<Numbers>,
    pub rotation: Option<Numbers>,
    pub density: Option<Real>,
    pub mass: Option<Real>,
    pub preset: Option<PresetFile>,
    pub friction: Option<CurveFile>,
    pub friction_map: Option<Box<FrictionMapFile>>,
    pub restitution: Option<CurveFile>,
    pub scatter: Option<Real>,
    pub layers: Option<LayersFile>,
    pub grip: Option<Real>,
    pub rolling_resistance: Option<Real>,
    pub spin_resistance: Option<Real>,
    pub sensor: Option<bool>,
    pub fluid: Option<Box<FluidFile>>,
    pub force_field: Option<Box<ForceFieldFile>>,
    pub enabled: Option<bool>,
    pub one_way: Option<Numbers>,
    pub surface_velocity: Option<Numbers>,
    pub friction_rule: Option<CombineFile>,
    pub restitution_rule: Option<CombineFile>,
    pub material: Option<String>,
    pub facet_materials: Option<Box<FacetMaterialsFile>>,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum CombineFile {
    #[serde(alias = "Average", alias = "AVERAGE")]
    Average,
    #[serde(alias = "GeometricMean", alias = "GEOMETRIC_MEAN")]
    GeometricMean,
    #[serde(alias = "Multiply", alias = "MULTIPLY")]
    Multiply,
    #[serde(alias = "Max", alias = "MAX")]
    Max,
    #[serde(alias = "Min", alias = "MIN")]
    Min,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "Layers", deny_unknown_fields, expecting = "`member_of` and `collides_with`")]
pub struct LayersFile {
    pub member_of: Option<Whole<u32>>,
    pub collides_with: Option<Whole<u32>>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum ShapeFile {
    #[serde(alias = "Ball", alias = "BALL")]
    Ball { radius: Real },
    #[serde(alias = "Box", alias = "BOX")]
    Box { size: Numbers },
    #[serde(alias = "Capsule", alias = "CAPSULE")]
    Capsule { radius: Real, length: Real },
    #[serde(alias = "Hull", alias = "HULL")]
    Hull { points: List<Numbers, MAX_SORTED> },
    #[serde(alias = "Cylinder", alias = "CYLINDER")]
    Cylinder { radius: Real, length: Real },
    #[serde(alias = "Cone", alias = "CONE")]
    Cone { radius: Real, length: Real },
    #[serde(alias = "RoundedHull", alias = "ROUNDED_HULL")]
    RoundedHull { points: List<Numbers, MAX_SORTED>, radius: Real },
    #[serde(alias = "Polygon", alias = "POLYGON")]
    Polygon { points: List<PolygonPoint>, holes: Option<List<List<PolygonPoint>, MAX_SORTED>> },
    #[serde(alias = "Polyhedron", alias = "POLYHEDRON")]
    Polyhedron {
        vertices: Option<List<Numbers, MAX_POLYHEDRON_VERTICES>>,
        triangles: Option<List<Triangle, MAX_POLYHEDRON_TRIANGLES>>,
        file: Option<String>,
        tolerance: Option<Real>,
        max_pieces: Option<Whole<u32>>,
    },
    #[serde(alias = "HalfSpace", alias = "HALF_SPACE")]
    HalfSpace,
    #[serde(alias = "Segment", alias = "SEGMENT")]
    Segment { a: Numbers, b: Numbers },
    #[serde(alias = "Chain", alias = "CHAIN")]
    Chain { points: List<Numbers>, closed: Option<bool> },
    #[serde(alias = "Mesh", alias = "MESH")]
    Mesh { vertices: Option<List<Numbers>>, triangles: Option<List<Triangle>>, file: Option<String> },
    #[serde(alias = "HeightField", alias = "HEIGHT_FIELD")]
    HeightField { heights: List<Real>, columns: Option<Whole<u32>>, spacing: Real },
}

impl ShapeFile {
    pub fn mesh_file(&self) -> Option<&str> {
        match self {
            Self::Mesh { file, .. } | Self::Polyhedron { file, .. } => file.as_deref(),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct PolygonPoint(Numbers);

impl From<PolygonPoint> for Numbers {
    fn from(point: PolygonPoint) -> Self {
        point.0
    }
}
