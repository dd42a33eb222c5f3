package dev.firesteel.core.data.serializer;

import java.io.IOException;

/** Carries a constant as its ordinal; the shape makes sure that both sides count alike. */
final class EnumCodec implements Codec.Named {
  private final String name;
  private final Object[] constants;
  private final int shape;

  EnumCodec(Class<?> type) {
    this.name = type.getName();
    this.constants = type.getEnumConstants();
    int hash = 1;
    for (Object constant : constants) {
      hash = 31 * hash + ((Enum<?>) constant).name().hashCode();
    }
    this.shape = hash;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public int shape() {
    return shape;
  }

  @Override
  public void write(Encoder encoder, Object value) throws IOException {
    encoder.sink.writeLength(((Enum<?>) value).ordinal());
  }

  @Override
  public Object read(Decoder decoder) throws IOException {
    return constants[decoder.source.readLength()];
  }

  @Override
  public boolean hasIdentity() {
    return false;
  }

  @Override
  public boolean isImmutable() {
    return true;
  }
}
