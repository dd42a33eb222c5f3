package dev.firesteel.core.data.serializer;

/**
 * What records are written for. It decides how an object arrives that several records of a block
 * hold: it is sent once while its content is unchanged, and {@link SharedObjects} has the limits.
 */
public enum RecordUse {
  /** Nothing is shared, so no time goes into looking for it: for a block of one record. */
  ALONE(0, 0),

  /**
   * The task reads them back, and must not notice: a large object arrives as one. A merge has many
   * readers open, so each retains little.
   */
  SPILL(256 << 10, 128),

  /**
   * Map output, a serialized cache or a checkpoint. As on Spark, a large object arrives as one
   * under Java's serializer, and as a copy for each record under Kryo.
   */
  STORAGE(8 << 20, 128),

  /** The reader holds them all at once, as the driver holds a result. Small objects count too. */
  COLLECTION(Long.MAX_VALUE, 4096);

  /** The serialized size of what a reader retains at first, in case that it comes again. */
  final long retainedBytes;

  /** How many objects a writer remembers. */
  final int rememberedObjects;

  RecordUse(long retainedBytes, int rememberedObjects) {
    this.retainedBytes = retainedBytes;
    this.rememberedObjects = rememberedObjects;
  }
}
