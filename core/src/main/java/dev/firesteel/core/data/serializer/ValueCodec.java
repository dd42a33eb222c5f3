package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Carries the JDK's common values. The order of the constants is part of the format. */
enum ValueCodec implements Codec {
  BIG_INTEGER,
  BIG_DECIMAL,
  UNIQUE_ID,
  DATE,
  INSTANT,
  DURATION,
  LOCAL_DATE,
  LOCAL_TIME,
  LOCAL_DATE_TIME,
  OFFSET_DATE_TIME,
  ZONED_DATE_TIME,
  EMPTY_LIST,
  EMPTY_SET,
  EMPTY_MAP,
  REVERSE_ORDER;

  static final List<ValueCodec> ALL = List.of(values());

  static @Nullable ValueCodec of(Class<?> type) {
    return switch (type.getName()) {
      case "java.math.BigInteger" -> BIG_INTEGER;
      case "java.math.BigDecimal" -> BIG_DECIMAL;
      case "java.util.UUID" -> UNIQUE_ID;
      case "java.util.Date" -> DATE;
      case "java.time.Instant" -> INSTANT;
      case "java.time.Duration" -> DURATION;
      case "java.time.LocalDate" -> LOCAL_DATE;
      case "java.time.LocalTime" -> LOCAL_TIME;
      case "java.time.LocalDateTime" -> LOCAL_DATE_TIME;
      case "java.time.OffsetDateTime" -> OFFSET_DATE_TIME;
      case "java.time.ZonedDateTime" -> ZONED_DATE_TIME;
      case "java.util.Collections$EmptyList" -> EMPTY_LIST;
      case "java.util.Collections$EmptySet" -> EMPTY_SET;
      case "java.util.Collections$EmptyMap" -> EMPTY_MAP;
      case "java.util.Collections$ReverseComparator" -> REVERSE_ORDER;
      default -> null;
    };
  }

  @Override
  public int tag() {
    return Tag.VALUE + ordinal();
  }

  @Override
  public void write(Encoder encoder, Object value) throws IOException {
    ByteSink sink = encoder.sink;
    switch (this) {
      case BIG_INTEGER -> writeBigInteger(sink, (BigInteger) value);
      case BIG_DECIMAL -> {
        writeBigInteger(sink, ((BigDecimal) value).unscaledValue());
        sink.writeLong(((BigDecimal) value).scale());
      }
      case UNIQUE_ID ->
          writeBoth(
              sink,
              ((UUID) value).getMostSignificantBits(),
              ((UUID) value).getLeastSignificantBits());
      case DATE -> sink.writeLong(((Date) value).getTime());
      case INSTANT ->
          writeBoth(sink, ((Instant) value).getEpochSecond(), ((Instant) value).getNano());
      case DURATION ->
          writeBoth(sink, ((Duration) value).getSeconds(), ((Duration) value).getNano());
      case LOCAL_DATE -> sink.writeLong(((LocalDate) value).toEpochDay());
      case LOCAL_TIME -> sink.writeLong(((LocalTime) value).toNanoOfDay());
      case LOCAL_DATE_TIME -> writeLocal(sink, (LocalDateTime) value);
      case OFFSET_DATE_TIME -> writeOffset(sink, (OffsetDateTime) value);
      case ZONED_DATE_TIME -> {
        writeOffset(sink, ((ZonedDateTime) value).toOffsetDateTime());
        sink.writeString(((ZonedDateTime) value).getZone().getId());
      }
      case EMPTY_LIST, EMPTY_SET, EMPTY_MAP, REVERSE_ORDER -> {}
    }
  }

  @Override
  public Object read(Decoder decoder) throws IOException {
    ByteSource source = decoder.source;
    return switch (this) {
      case BIG_INTEGER -> readBigInteger(source);
      case BIG_DECIMAL -> readBigDecimal(source);
      case UNIQUE_ID -> new UUID(source.readLong(), source.readLong());
      case DATE -> new Date(source.readLong());
      case INSTANT -> Instant.ofEpochSecond(source.readLong(), source.readLong());
      case DURATION -> Duration.ofSeconds(source.readLong(), source.readLong());
      case LOCAL_DATE -> LocalDate.ofEpochDay(source.readLong());
      case LOCAL_TIME -> LocalTime.ofNanoOfDay(source.readLong());
      case LOCAL_DATE_TIME -> readLocal(source);
      case OFFSET_DATE_TIME -> OffsetDateTime.of(readLocal(source), readOffset(source));
      case ZONED_DATE_TIME ->
          ZonedDateTime.ofInstant(
              readLocal(source), readOffset(source), ZoneId.of(source.readString()));
      case EMPTY_LIST -> Collections.emptyList();
      case EMPTY_SET -> Collections.emptySet();
      case EMPTY_MAP -> Collections.emptyMap();
      case REVERSE_ORDER -> Collections.reverseOrder();
    };
  }

  @Override
  public boolean hasIdentity() {
    return !isImmutable();
  }

  @Override
  public boolean isImmutable() {
    return this != DATE;
  }

  /** A count of bytes and those bytes; or a count of zero and a long. */
  private static void writeBigInteger(ByteSink sink, BigInteger number) throws IOException {
    if (number.bitLength() < Long.SIZE) {
      sink.writeLength(0);
      sink.writeLong(number.longValue());
    } else {
      byte[] bytes = number.toByteArray();
      sink.writeLength(bytes.length);
      sink.write(bytes);
    }
  }

  private static BigInteger readBigInteger(ByteSource source) throws IOException {
    int length = source.readLength();
    return length == 0
        ? BigInteger.valueOf(source.readLong())
        : new BigInteger(source.readBytes(length));
  }

  private static BigDecimal readBigDecimal(ByteSource source) throws IOException {
    int length = source.readLength();
    return length == 0
        ? BigDecimal.valueOf(source.readLong(), (int) source.readLong())
        : new BigDecimal(new BigInteger(source.readBytes(length)), (int) source.readLong());
  }

  private static void writeBoth(ByteSink sink, long first, long second) throws IOException {
    sink.writeLong(first);
    sink.writeLong(second);
  }

  private static void writeLocal(ByteSink sink, LocalDateTime time) throws IOException {
    writeBoth(sink, time.toLocalDate().toEpochDay(), time.toLocalTime().toNanoOfDay());
  }

  private static LocalDateTime readLocal(ByteSource source) throws IOException {
    return LocalDateTime.of(
        LocalDate.ofEpochDay(source.readLong()), LocalTime.ofNanoOfDay(source.readLong()));
  }

  private static void writeOffset(ByteSink sink, OffsetDateTime time) throws IOException {
    writeLocal(sink, time.toLocalDateTime());
    sink.writeLong(time.getOffset().getTotalSeconds());
  }

  private static ZoneOffset readOffset(ByteSource source) throws IOException {
    return ZoneOffset.ofTotalSeconds((int) source.readLong());
  }
}
