package org.apache.spark;

import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import scala.reflect.ClassTag;

/** The implicit factories of {@code saveAsSequenceFile}. */
public final class WritableFactory$ {
  public static final WritableFactory$ MODULE$ = new WritableFactory$();

  private WritableFactory$() {}

  public WritableFactory<Boolean> booleanWritableFactory() {
    return new WritableFactory<>(BooleanWritable.class, BooleanWritable::new);
  }

  public WritableFactory<Integer> intWritableFactory() {
    return new WritableFactory<>(IntWritable.class, IntWritable::new);
  }

  public WritableFactory<Long> longWritableFactory() {
    return new WritableFactory<>(LongWritable.class, LongWritable::new);
  }

  public WritableFactory<Float> floatWritableFactory() {
    return new WritableFactory<>(FloatWritable.class, FloatWritable::new);
  }

  public WritableFactory<Double> doubleWritableFactory() {
    return new WritableFactory<>(DoubleWritable.class, DoubleWritable::new);
  }

  public WritableFactory<byte[]> bytesWritableFactory() {
    return new WritableFactory<>(BytesWritable.class, BytesWritable::new);
  }

  public WritableFactory<String> stringWritableFactory() {
    return new WritableFactory<>(Text.class, Text::new);
  }

  public <T extends Writable> WritableFactory<T> writableWritableFactory(ClassTag<T> tag) {
    return new WritableFactory<>(tag.runtimeClass(), value -> value);
  }
}
