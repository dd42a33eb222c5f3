package dev.firesteel.rpc;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the codec of a declared type. Containers keep their order, and arrive unmodifiable. */
final class MessageCodecs {
  private MessageCodecs() {}

  static MessageCodec of(Type type) {
    if (type instanceof Class<?> plain) {
      MessageCodec scalar = ScalarCodec.BY_TYPE.get(plain);
      if (scalar != null) {
        return scalar;
      } else if (plain.isRecord()) {
        return new RecordCodec(plain);
      } else if (plain.isEnum()) {
        return new EnumCodec(List.of(plain.getEnumConstants()));
      } else if (plain.isInterface() && plain.isSealed()) {
        return new SealedCodec(plain);
      }
    } else if (type instanceof ParameterizedType generic) {
      Type raw = generic.getRawType();
      Type[] arguments = generic.getActualTypeArguments();
      if (raw.equals(List.class) || raw.equals(Set.class)) {
        return new CollectionCodec(of(arguments[0]), raw.equals(Set.class));
      } else if (raw.equals(Map.class)) {
        return new MapCodec(of(arguments[0]), of(arguments[1]));
      } else if (raw.equals(Optional.class)) {
        return new OptionalCodec(of(arguments[0]));
      }
    }
    throw new IllegalArgumentException(
        type.getTypeName() + " has no codec. Use one of the types that Protocol lists.");
  }

  private record EnumCodec(List<?> constants) implements MessageCodec {
    @Override
    public void write(Object value, WireOutput out) {
      out.writeNumber(((Enum<?>) value).ordinal());
    }

    @Override
    public Object read(WireInput in) throws ProtocolException {
      return constants.get(in.readNumber(0, constants.size() - 1));
    }
  }

  private record OptionalCodec(MessageCodec content) implements MessageCodec {
    @Override
    public void write(Object value, WireOutput out) {
      Optional<?> optional = (Optional<?>) value;
      out.writeNumber(optional.isPresent() ? 1 : 0);
      if (optional.isPresent()) {
        content.write(optional.get(), out);
      }
    }

    @Override
    public Object read(WireInput in) throws ProtocolException {
      return in.readNumber(0, 1) == 1 ? Optional.of(content.read(in)) : Optional.empty();
    }
  }

  private record CollectionCodec(MessageCodec element, boolean isSet) implements MessageCodec {
    @Override
    public void write(Object value, WireOutput out) {
      // A concurrent collection may change its size while it is walked.
      Object[] elements = ((Collection<?>) value).toArray();
      out.writeNumber(elements.length);
      for (Object each : elements) {
        element.writeNonNull(each, out);
      }
    }

    @Override
    public Object read(WireInput in) throws ProtocolException {
      // Not sized by the count: nested lists could each claim all the bytes that are left.
      List<Object> elements = new ArrayList<>();
      for (int left = in.readCount(); left > 0; left--) {
        elements.add(element.read(in));
      }
      return isSet
          ? Collections.unmodifiableSet(new LinkedHashSet<>(elements))
          : Collections.unmodifiableList(elements);
    }
  }

  private record MapCodec(MessageCodec keys, MessageCodec values) implements MessageCodec {
    @Override
    public void write(Object value, WireOutput out) {
      List<Map.Entry<?, ?>> entries = new ArrayList<>(((Map<?, ?>) value).entrySet());
      out.writeNumber(entries.size());
      for (Map.Entry<?, ?> entry : entries) {
        keys.writeNonNull(entry.getKey(), out);
        values.writeNonNull(entry.getValue(), out);
      }
    }

    @Override
    public Object read(WireInput in) throws ProtocolException {
      Map<Object, Object> map = new LinkedHashMap<>();
      for (int left = in.readCount(); left > 0; left--) {
        map.put(keys.read(in), values.read(in));
      }
      return Collections.unmodifiableMap(map);
    }
  }
}
