package org.apache.spark;

import java.io.Serializable;
import org.apache.hadoop.io.Writable;
import org.apache.spark.api.java.function.Function;

/** How {@code saveAsSequenceFile} turns a Scala value into one of Hadoop's Writables. */
public record WritableFactory<T>(Class<?> writableClass, Function<T, Writable> convert)
    implements Serializable {}
