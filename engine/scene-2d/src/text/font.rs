use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use cosmic_text::fontdb::{Database, FaceInfo, Source};
use pyssel_scene::{Declared, Error, FileType, Resource, Result, file};

/// Inter, for Latin, Greek and Cyrillic.
pub const DEFAULT_FONT: &[u8] = include_bytes!("../../../../assets/fonts/Inter-Regular.otf");

/// A font file's first face. It never changes, so trees share it freely.
pub struct Typeface {
    pub(super) id: u64,
    pub(super) face: FaceInfo,
}

impl Typeface {
    pub fn standard() -> Arc<Self> {
        static INTER: LazyLock<Arc<Typeface>> =
            LazyLock::new(|| Typeface::read(DEFAULT_FONT.into()).expect("it is a font"));
        INTER.clone()
    }

    pub fn read(bytes: Vec<u8>) -> Result<Arc<Self>> {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let mut faces = Database::new();
        faces.load_font_source(Source::Binary(Arc::new(bytes)));
        let is_usable =
            |face: &&FaceInfo| cosmic_text::Font::new(&faces, face.id, face.weight).is_some();
        let face = faces.faces().find(is_usable).cloned();
        let face = face.ok_or_else(|| Error::new("it is not a TrueType or OpenType font"))?;
        Ok(Arc::new(Self { id: MADE.fetch_add(1, Ordering::Relaxed), face }))
    }
}

impl PartialEq for Typeface {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// A font file. One that cannot be read is shown as the standard font.
#[derive(Resource)]
#[class(name = "pyssel/scene-2d:font", icon = "case-sensitive", internal)]
pub struct Font {
    pub typeface: Arc<Typeface>,
}

impl Font {
    pub(crate) fn file_type() -> FileType {
        let load = |path: &Path| {
            let read = Typeface::read(file::read_bytes(path)?);
            Ok(Box::new(Self { typeface: read.map_err(|error| error.in_file(path))? }) as _)
        };
        FileType { class: Self::class(), extensions: &["ttf", "otf"], load }
    }
}

impl Default for Font {
    fn default() -> Self {
        Self { typeface: Typeface::standard() }
    }
}
