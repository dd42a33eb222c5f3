package org.apache.spark;

import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.spark.api.java.function.Function;
import scala.Function0;
import scala.reflect.ClassTag;

/** The implicit converters of {@code sequenceFile}. */
public final class WritableConverter$ {
  public static final WritableConverter$ MODULE$ = new WritableConverter$();

  private WritableConverter$() {}

  public Function0<WritableConverter<Boolean>> booleanWritableConverterFn() {
    return by(read -> ((BooleanWritable) read).get());
  }

  public Function0<WritableConverter<Integer>> intWritableConverterFn() {
    return by(read -> ((IntWritable) read).get());
  }

  public Function0<WritableConverter<Long>> longWritableConverterFn() {
    return by(read -> ((LongWritable) read).get());
  }

  public Function0<WritableConverter<Float>> floatWritableConverterFn() {
    return by(read -> ((FloatWritable) read).get());
  }

  public Function0<WritableConverter<Double>> doubleWritableConverterFn() {
    return by(read -> ((DoubleWritable) read).get());
  }

  public Function0<WritableConverter<byte[]>> bytesWritableConverterFn() {
    return by(read -> ((BytesWritable) read).copyBytes());
  }

  public Function0<WritableConverter<String>> stringWritableConverterFn() {
    return by(read -> read.toString());
  }

  public Function0<WritableConverter<Object>> writableWritableConverterFn(ClassTag<?> tag) {
    return by(read -> read);
  }

  private static <T> Function0<WritableConverter<T>> by(Function<Object, T> convert) {
    return () -> new WritableConverter<>(convert);
  }
}
