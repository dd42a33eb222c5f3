package dev.firesteel.core.data.serializer;

/** Which serializers a Kryo has, since its bytes do not say. */
enum KryoFormat {
  CURRENT,
  FIRST,

  /** Version 1 wrote the JDK's classes by their fields where {@code --add-opens} allowed it. */
  FIRST_WITH_OPENED_JDK
}
