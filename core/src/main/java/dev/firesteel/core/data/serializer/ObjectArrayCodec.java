package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.lang.reflect.Array;

/** Carries arrays of one reference type. */
final class ObjectArrayCodec implements Codec.Named {
  private final Class<?> type;

  ObjectArrayCodec(Class<?> type) {
    this.type = type;
  }

  @Override
  public String name() {
    return type.getName();
  }

  @Override
  public void write(Encoder encoder, Object value) throws IOException {
    Object[] elements = (Object[]) value;
    encoder.sink.writeLength(elements.length);
    for (Object element : elements) {
      encoder.writeValue(element);
    }
  }

  @Override
  public Object read(Decoder decoder) throws IOException {
    int length = decoder.source.readLength();
    return decoder.readValues((Object[]) Array.newInstance(type.getComponentType(), length));
  }

  @Override
  public boolean isImmutable() {
    return false;
  }
}
