package dev.firesteel.core.data.serializer;

import org.jspecify.annotations.Nullable;

/**
 * Finds codecs for the classes of Scala's that have serialization hooks. Case classes, tuples,
 * {@code Some} and {@code Either} have none, and need nothing special. It goes by names, so that a
 * Java program loads nothing of Scala's here.
 */
final class ScalaCodecs {
  /** Starts the name of each such codec. No class name has a semicolon but an array's. */
  static final String PREFIX = "scala;";

  private ScalaCodecs() {}

  static boolean mayApplyTo(Class<?> type) {
    return type.getName().startsWith("scala.")
        || type.getName().endsWith("$")
        || isEnumerated(type);
  }

  static Codec.@Nullable Named of(Class<?> type) {
    Object singleton = ScalaObjectCodec.instanceOf(type);
    if (singleton != null) {
      return new ScalaObjectCodec(singleton);
    }
    if (isEnumerated(type)) {
      return ScalaValueCodec.of(type, ScalaValueCodec.Kind.ENUMERATED);
    }
    String name = type.getName();
    if (name.startsWith("scala.collection.")) {
      return name.equals("scala.collection.immutable.$colon$colon")
          ? new ScalaListCodec()
          : ScalaCollectionCodec.of(type);
    }
    if (name.startsWith("scala.reflect.")
        && (name.endsWith("Manifest") || name.endsWith("$GenericClassTag"))) {
      return ScalaValueCodec.of(type, ScalaValueCodec.Kind.CLASS_TAG);
    }
    return switch (name) {
      case "scala.runtime.BoxedUnit" -> ScalaValueCodec.of(type, ScalaValueCodec.Kind.UNIT);
      case "scala.math.BigInt" -> ScalaValueCodec.of(type, ScalaValueCodec.Kind.BIG_INT);
      case "scala.math.BigDecimal" -> ScalaValueCodec.of(type, ScalaValueCodec.Kind.BIG_DECIMAL);
      default -> null;
    };
  }

  private static boolean isEnumerated(Class<?> type) {
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      if (level.getName().equals("scala.Enumeration$Val")) {
        return true;
      }
    }
    return false;
  }
}
