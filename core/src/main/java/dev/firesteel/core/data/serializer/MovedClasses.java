package dev.firesteel.core.data.serializer;

import java.util.Map;

/** The engine's classes that checkpoints and object files of 0.1.0 call by another name. */
public final class MovedClasses {
  private static final String OLD_PACKAGE = "dev.firesteel.core.serializer.";
  private static final String PACKAGE = "dev.firesteel.core.data.serializer.";

  /** Kryo names the class of a group, though it writes them all alike. */
  private static final String ANY_GROUP = PACKAGE + "ListedSequence";

  private static final Map<String, String> NAMES =
      Map.of(
          OLD_PACKAGE + "SequenceSerialForm",
          PACKAGE + "SequenceSerialForm",
          OLD_PACKAGE + "WritableCodec$SerialForm",
          PACKAGE + "WritableCodec$SerialForm",
          OLD_PACKAGE + "KryoJavaBridge$Delegated",
          PACKAGE + "KryoJavaBridge$Delegated",
          OLD_PACKAGE + "ListedSequence",
          ANY_GROUP,
          "dev.firesteel.core.keyed.Group$OfObjects",
          ANY_GROUP,
          "dev.firesteel.core.keyed.Group$OfNumbers",
          ANY_GROUP,
          "dev.firesteel.core.keyed.SpilledGroup",
          ANY_GROUP);

  private MovedClasses() {}

  public static String currentName(String stored) {
    return NAMES.getOrDefault(stored, stored);
  }
}
