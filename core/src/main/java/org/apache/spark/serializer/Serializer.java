package org.apache.spark.serializer;

/** Names a way to serialize records. The setting {@code spark.serializer} picks a context's. */
public abstract class Serializer {}
