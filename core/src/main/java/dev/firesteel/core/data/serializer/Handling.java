package dev.firesteel.core.data.serializer;

/**
 * A codec with its constant answers. Asking the codec for each object would cost more than writing
 * the object, since these are calls that the compiler cannot resolve.
 */
record Handling(Codec codec, int tag, boolean hasIdentity, boolean isImmutable) {
  Handling(Codec codec) {
    this(codec, codec.tag(), codec.hasIdentity(), codec.isImmutable());
  }
}
