//! Types: the classes of values, each with a parent and a mutable table.

use std::{
    any::Any,
    borrow::Cow,
    fmt,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use parking_lot::RwLock;

use super::{Entries, Object, class::THING};
use crate::lang::Name;

#[derive(Clone)]
pub struct Type(Storage);

/// Built-in types are not counted, so that threads do not contend for them.
#[derive(Clone)]
enum Storage {
    Builtin(&'static TypeData),
    Made(Arc<TypeData>),
}

pub struct TypeData {
    builtin_name: Option<&'static str>,
    name: RwLock<Option<Name>>,
    serial: usize,
    class: Cow<'static, Type>,
    parent: Cow<'static, Type>,
    entries: Entries,
    payload: Option<Arc<dyn Object>>,
}

impl TypeData {
    pub const fn builtin(name: &'static str, parent: &'static Type, class: &'static Type) -> Self {
        TypeData {
            builtin_name: Some(name),
            name: RwLock::new(None),
            serial: 0,
            class: Cow::Borrowed(class),
            parent: Cow::Borrowed(parent),
            entries: Entries::empty(),
            payload: None,
        }
    }
}

impl Type {
    pub const fn builtin(data: &'static TypeData) -> Self {
        Type(Storage::Builtin(data))
    }

    /// `new class of parent`. A ring has its native structure as the payload.
    pub fn new(class: &Type, parent: &Type, payload: Option<Arc<dyn Object>>) -> Self {
        static SERIAL: AtomicUsize = AtomicUsize::new(1);
        Type(Storage::Made(Arc::new(TypeData {
            builtin_name: None,
            name: RwLock::new(None),
            serial: SERIAL.fetch_add(2, Ordering::Relaxed),
            class: Cow::Owned(class.clone()),
            parent: Cow::Owned(parent.clone()),
            entries: Entries::empty(),
            payload,
        })))
    }

    #[inline]
    fn data(&self) -> &TypeData {
        match &self.0 {
            Storage::Builtin(data) => data,
            Storage::Made(data) => data,
        }
    }

    /// Never reused: an even address for a built-in type, an odd serial number for the others.
    #[inline]
    pub fn id(&self) -> usize {
        match &self.0 {
            Storage::Builtin(data) => std::ptr::from_ref(*data).addr(),
            Storage::Made(data) => data.serial,
        }
    }

    /// A number that orders the types of equal name by when they were made.
    pub fn serial(&self) -> usize {
        self.data().serial
    }

    pub fn class(&self) -> &Type {
        &self.data().class
    }

    pub fn parent(&self) -> &Type {
        &self.data().parent
    }

    /// This type, its parent, and so on up to `Thing`.
    pub fn ancestors(&self) -> impl Iterator<Item = &Type> {
        std::iter::successors(Some(self), |class| (**class != THING).then(|| class.parent()))
    }

    /// Whether this is `ancestor` or descends from it.
    pub fn is(&self, ancestor: &Type) -> bool {
        self.ancestors().any(|class| class == ancestor)
    }

    pub fn name(&self) -> Option<Name> {
        let data = self.data();
        let known = *data.name.read();
        known.or_else(|| data.builtin_name.map(|text| *data.name.write().insert(Name::new(text))))
    }

    /// Names the type, unless it has a name.
    pub fn christen(&self, name: Name) {
        if self.name().is_none() {
            *self.data().name.write() = Some(name);
        }
    }

    /// A ring that had this name now shows as what it is, since the name means something else.
    pub fn release(&self, name: Name) {
        if self.native().is_some() {
            self.data().name.write().take_if(|known| *known == name);
        }
    }

    pub fn entries(&self) -> &Entries {
        &self.data().entries
    }

    pub fn native(&self) -> Option<&dyn Object> {
        self.data().payload.as_deref()
    }

    pub fn payload<T: Object>(&self) -> Option<&T> {
        (self.native()? as &dyn Any).downcast_ref()
    }
}

impl PartialEq for Type {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.data(), other.data())
    }
}

impl Eq for Type {}

/// Its name, or that of its nearest named ancestor.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ancestors().find_map(Type::name).map_or(Ok(()), |name| name.fmt(f))
    }
}
