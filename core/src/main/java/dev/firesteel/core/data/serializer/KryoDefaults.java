package dev.firesteel.core.data.serializer;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.serializers.ImmutableSerializer;
import java.nio.ByteBuffer;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/**
 * Picks the serializer for a class that the program has chosen none for. Stored records do not name
 * their serializers, so any change to these choices needs a new version of the format.
 */
final class KryoDefaults {
  private final UserClasses classes;
  private final KryoReferences references;
  private final KryoFormat format;

  KryoDefaults(UserClasses classes, KryoReferences references, KryoFormat format) {
    this.classes = classes;
    this.references = references;
    this.format = format;
  }

  Serializer<?> bridgeFor(Class<?> type) {
    return format != KryoFormat.CURRENT
        ? new KryoFirstFormatBridge(classes)
        : new KryoJavaBridge(classes, references, type);
  }

  /**
   * Null where Kryo's own choice is right.
   *
   * @param defaultReplaced whether the program has its own way to write ordinary classes
   */
  @Nullable Serializer<?> serializerFor(Class<?> type, boolean defaultReplaced) {
    if (ContainerCodec.of(type) == ContainerCodec.IMMUTABLE_LIST) {
      return new KryoListSerializer();
    }
    if (type == ZonedDateTime.class) {
      return new KryoZonedTimeSerializer();
    }
    if (format != KryoFormat.CURRENT) {
      return KryoJavaBridge.isNeededFor(type, format) ? bridgeFor(type) : null;
    }
    Object singleton = ScalaObjectCodec.instanceOf(type);
    if (singleton != null) {
      return new Constant(singleton);
    }
    Serializer<?> forAvro = KryoAvroSerializers.of(type, classes);
    if (forAvro != null) {
      return forAvro;
    }
    if (KryoJavaBridge.isNeededFor(type, format)
        || (!defaultReplaced && KryoJavaBridge.runsHooksOf(type))) {
      return bridgeFor(type);
    }
    if (ByteBuffer.class.isAssignableFrom(type)) {
      return new KryoBufferSerializer();
    }
    if (KryoViewSerializer.isNeededFor(type)) {
      return new KryoViewSerializer();
    }
    return KryoFieldsSerializer.isNeededFor(type) && !type.isRecord()
        ? new KryoFieldsSerializer(type)
        : null;
  }

  /** Whether a class that was registered with this serializer merely got its default. */
  static boolean isDefault(Serializer<?> serializer) {
    return serializer instanceof FieldSerializer
        || serializer instanceof KryoFieldsSerializer
        || serializer instanceof KryoJavaBridge
        || serializer instanceof Constant;
  }

  private static final class Constant extends ImmutableSerializer<Object> {
    private final Object instance;

    Constant(Object instance) {
      this.instance = instance;
    }

    @Override
    public void write(Kryo kryo, Output output, Object value) {}

    @Override
    public Object read(Kryo kryo, Input input, Class<?> type) {
      return instance;
    }
  }
}
