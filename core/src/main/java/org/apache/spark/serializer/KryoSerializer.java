package org.apache.spark.serializer;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Output;
import dev.firesteel.core.data.serializer.RecordSerializer;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;

/**
 * As the value of {@code spark.serializer}, lets records hold classes that are not Serializable.
 */
public class KryoSerializer extends Serializer implements Serializable {
  private static final long serialVersionUID = 1;

  private final Map<String, String> settings = new HashMap<>();
  private transient @Nullable RecordSerializer records;

  public KryoSerializer(SparkConf conf) {
    conf.toSettings()
        .withPrefix("spark.kryo.")
        .forEach((key, value) -> settings.put("spark.kryo." + key, value));
    settings.put("spark.serializer", KryoSerializer.class.getName());
  }

  /** A Kryo with the engine's serializers, and the registrators and classes of the settings. */
  public Kryo newKryo() {
    return RecordSerializerInstance.with(chosenClassLoader(), records()::newKryo);
  }

  public Output newKryoOutput() {
    return new Output(4096, -1);
  }

  @Override
  public SerializerInstance newInstance() {
    return new RecordSerializerInstance(records(), chosenClassLoader());
  }

  private synchronized RecordSerializer records() {
    if (records == null) {
      records = RecordSerializerInstance.recordsFor(settings);
    }
    return records;
  }
}
