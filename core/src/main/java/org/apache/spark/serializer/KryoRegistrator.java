package org.apache.spark.serializer;

import com.esotericsoftware.kryo.Kryo;

/** Sets up each Kryo instance. Name implementations in {@code spark.kryo.registrator}. */
public interface KryoRegistrator {
  void registerClasses(Kryo kryo);
}
