package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Objects;
import scala.Enumeration;
import scala.math.BigDecimal;
import scala.math.BigInt;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;

/** Carries Scala's values without what they cache, and its constants as themselves. */
record ScalaValueCodec(String name, Kind kind) implements Codec.Named {
  enum Kind {
    UNIT,
    ENUMERATED,
    BIG_INT,
    BIG_DECIMAL,
    CLASS_TAG
  }

  static Codec.Named of(Class<?> type, Kind kind) {
    return new ScalaValueCodec(ScalaCodecs.PREFIX + type.getName(), kind);
  }

  @Override
  public boolean accepts(Object value) {
    if (kind == Kind.ENUMERATED) {
      Enumeration.Value constant = (Enumeration.Value) value;
      Enumeration owner = constant.scala$Enumeration$$outerEnum();
      return owner.getClass().getName().endsWith("$") && owner.apply(constant.id()) == value;
    }
    if (kind == Kind.CLASS_TAG) {
      return value instanceof ClassTag<?> tag
          && !tag.runtimeClass().isHidden()
          && ClassTag.apply(tag.runtimeClass()).getClass() == value.getClass();
    }
    return true;
  }

  @Override
  public void write(Encoder encoder, Object value) throws IOException {
    switch (kind) {
      case UNIT -> {}
      case ENUMERATED -> {
        encoder.sink.writeLong(((Enumeration.Value) value).id());
        encoder.writeValue(((Enumeration.Value) value).scala$Enumeration$$outerEnum());
      }
      case BIG_INT -> ValueCodec.BIG_INTEGER.write(encoder, ((BigInt) value).bigInteger());
      case BIG_DECIMAL -> {
        BigDecimal number = (BigDecimal) value;
        ValueCodec.BIG_DECIMAL.write(encoder, number.bigDecimal());
        encoder.sink.writeLength(number.mc().getPrecision());
        encoder.sink.write(number.mc().getRoundingMode().ordinal());
      }
      case CLASS_TAG -> encoder.sink.writeString(((ClassTag<?>) value).runtimeClass().getName());
    }
  }

  @Override
  public Object read(Decoder decoder) throws IOException {
    ByteSource source = decoder.source;
    return switch (kind) {
      case UNIT -> BoxedUnit.UNIT;
      case ENUMERATED -> {
        int id = (int) source.readLong();
        yield ((Enumeration) Objects.requireNonNull(decoder.readValue())).apply(id);
      }
      case BIG_INT -> BigInt.apply((java.math.BigInteger) ValueCodec.BIG_INTEGER.read(decoder));
      case BIG_DECIMAL ->
          new BigDecimal(
              (java.math.BigDecimal) ValueCodec.BIG_DECIMAL.read(decoder), readContext(source));
      case CLASS_TAG -> ClassTag.apply(decoder.classes().load(source.readString()));
    };
  }

  private static MathContext readContext(ByteSource source) throws IOException {
    MathContext context =
        new MathContext(source.readLength(), RoundingMode.values()[source.readByte()]);
    return context.equals(MathContext.DECIMAL128) ? MathContext.DECIMAL128 : context;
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
