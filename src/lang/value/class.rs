//! The types that the evaluator itself knows.

use crate::lang::prelude::types;

types! {
    /// The ancestor of every type.
    /// >>> instance(1, Thing)
    /// true
    THING = "Thing": THING;
    /// The class of `null`.
    /// >>> class null
    /// Nothing
    NOTHING = "Nothing": THING;
    /// The class of `true` and `false`.
    /// >>> class true
    /// Boolean
    BOOLEAN = "Boolean": THING;
    /// The ancestor of the types of numbers.
    /// >>> instance(1/2, Number)
    /// true
    NUMBER = "Number": THING;
    /// The ring of integers.
    /// >>> class 2^100
    /// ZZ
    ZZ = "ZZ": NUMBER, RING;
    /// The field of rational numbers.
    /// >>> class(4/2)
    /// QQ
    QQ = "QQ": NUMBER, RING;
    /// The ancestor of `RR` and `CC`.
    /// >>> instance(1.5, InexactNumber)
    /// true
    INEXACT_NUMBER = "InexactNumber": NUMBER;
    /// The real numbers, as machine floats.
    /// >>> class 1.5
    /// RR
    RR = "RR": INEXACT_NUMBER, INEXACT_FIELD;
    /// The complex numbers, as pairs of machine floats.
    /// >>> class(1 + ii)
    /// CC
    CC = "CC": INEXACT_NUMBER, INEXACT_FIELD;
    /// The class of `infinity` and `-infinity`.
    /// >>> class infinity
    /// InfiniteNumber
    INFINITE_NUMBER = "InfiniteNumber": NUMBER;
    /// The class of rectangles of characters.
    /// >>> class("a" || "b")
    /// Net
    NET = "Net": THING;
    /// The class of strings.
    /// >>> class "abc"
    /// String
    STRING = "String": NET;
    /// The class of names.
    /// >>> class x
    /// Symbol
    SYMBOL = "Symbol": THING;
    /// The class of quoted operators.
    /// >>> class symbol +
    /// Keyword
    KEYWORD = "Keyword": SYMBOL;
    /// The ancestor of the types of functions.
    /// >>> instance(apply, Function)
    /// true
    FUNCTION = "Function": THING;
    /// The class of functions made with `->`.
    /// >>> class(x -> x)
    /// FunctionClosure
    FUNCTION_CLOSURE = "FunctionClosure": FUNCTION;
    /// The class of functions that choose what to do by the types of their arguments.
    /// >>> class method()
    /// MethodFunction
    METHOD_FUNCTION = "MethodFunction": FUNCTION;
    /// The ancestor of every type of list.
    /// >>> instance(a => b, BasicList)
    /// true
    BASIC_LIST = "BasicList": THING;
    /// The ancestor of lists, sequences and arrays.
    /// >>> instance([1], VisibleList)
    /// true
    VISIBLE_LIST = "VisibleList": BASIC_LIST;
    /// The class of lists in braces.
    /// >>> class {1, 2}
    /// List
    LIST = "List": VISIBLE_LIST;
    /// The class of lists in parentheses.
    /// >>> class(1..3)
    /// Sequence
    SEQUENCE = "Sequence": VISIBLE_LIST;
    /// The class of lists in square brackets.
    /// >>> class [1, 2]
    /// Array
    ARRAY = "Array": VISIBLE_LIST;
    /// The class of lists whose items can be replaced.
    /// >>> L = new MutableList from {1, 2}; L#0 = 5; toList L
    /// {5, 2}
    MUTABLE_LIST = "MutableList": BASIC_LIST;
    /// The class of pairs made with `=>`.
    /// >>> class(a => 1)
    /// Option
    OPTION = "Option": BASIC_LIST;
    /// The class of subscripted symbols.
    /// >>> class p_(1,2)
    /// IndexedVariable
    INDEXED_VARIABLE = "IndexedVariable": BASIC_LIST;
    /// The class of tables from keys to values.
    /// >>> (new HashTable from {a => 1})#a
    /// 1
    HASH_TABLE = "HashTable": THING;
    /// The class of hash tables whose entries can be changed.
    /// >>> H = new MutableHashTable; H#1 = 2; H#?1
    /// true
    MUTABLE_HASH_TABLE = "MutableHashTable": HASH_TABLE;
    /// The class of mutable hash tables that `===` ignores.
    /// >>> (new CacheTable) === new CacheTable
    /// true
    CACHE_TABLE = "CacheTable": MUTABLE_HASH_TABLE;
    /// The class of the tables that hold the values of indexed variables.
    /// >>> x_1 = 5; class x
    /// IndexedVariableTable
    INDEXED_VARIABLE_TABLE = "IndexedVariableTable": MUTABLE_HASH_TABLE;
    /// The class of the tables in which a function receives its options.
    /// >>> f = {a => 1} >> o -> x -> class o; f 0
    /// OptionTable
    OPTION_TABLE = "OptionTable": HASH_TABLE;
    /// The class of tallies whose counts may be negative.
    /// >>> instance(tally {1}, VirtualTally)
    /// true
    VIRTUAL_TALLY = "VirtualTally": HASH_TABLE;
    /// The class of multisets.
    /// >>> class tally {1, 1}
    /// Tally
    TALLY = "Tally": VIRTUAL_TALLY;
    /// The class of sets.
    /// >>> class set {1, 2}
    /// Set
    SET = "Set": TALLY;
    /// The class of types.
    /// >>> Point = new Type of List; class new Point from {1, 2}
    /// Point
    TYPE = "Type": MUTABLE_HASH_TABLE;
    /// The class of the types `T` for which `T x` means `new T from x`.
    /// >>> Point = new SelfInitializingType of List; class Point {1, 2}
    /// Point
    SELF_INITIALIZING_TYPE = "SelfInitializingType": TYPE;
    /// The class of rings. A ring is the type of its elements.
    /// >>> class ZZ
    /// Ring
    RING = "Ring": TYPE;
    /// The class of `RR` and `CC`.
    /// >>> class RR
    /// InexactField
    INEXACT_FIELD = "InexactField": RING;
    /// The ancestor of the rings other than those of numbers.
    /// >>> instance(1, RingElement)
    /// false
    RING_ELEMENT = "RingElement": THING;
}
