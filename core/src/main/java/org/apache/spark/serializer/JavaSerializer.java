package org.apache.spark.serializer;

import dev.firesteel.core.data.serializer.RecordSerializer;
import java.io.Serializable;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;

/** The default: carries whatever Java serialization carries. */
public class JavaSerializer extends Serializer implements Serializable {
  private static final long serialVersionUID = 1;

  private transient @Nullable RecordSerializer records;

  public JavaSerializer() {}

  public JavaSerializer(SparkConf conf) {}

  @Override
  public synchronized SerializerInstance newInstance() {
    if (records == null) {
      records = RecordSerializerInstance.recordsFor(Map.of());
    }
    return new RecordSerializerInstance(records, chosenClassLoader());
  }
}
