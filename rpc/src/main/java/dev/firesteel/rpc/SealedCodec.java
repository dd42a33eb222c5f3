package dev.firesteel.rpc;

import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One of a sealed interface's records or enums: its place in the order of names, then its value.
 */
final class SealedCodec implements MessageCodec {
  private final Map<Class<?>, Integer> tags = new HashMap<>();
  private final List<MessageCodec> codecs = new ArrayList<>();
  private final int fingerprint;

  SealedCodec(Class<?> root) {
    Map<String, Class<?>> leaves = new TreeMap<>();
    collectLeaves(root, leaves);
    for (Class<?> leaf : leaves.values()) {
      tags.put(leaf, codecs.size());
      codecs.add(MessageCodecs.of(leaf));
    }
    fingerprint = leaves.keySet().hashCode();
  }

  /** Differs, as a rule, between two types whose tags mean different things. */
  int fingerprint() {
    return fingerprint;
  }

  @Override
  public void write(Object value, WireOutput out) {
    Class<?> leaf =
        value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
    Integer tag = tags.get(leaf);
    if (tag == null) {
      throw new IllegalArgumentException(leaf.getName() + " is not part of the protocol");
    }
    out.writeNumber(tag);
    codecs.get(tag).write(value, out);
  }

  @Override
  public Object read(WireInput in) throws ProtocolException {
    return codecs.get(in.readNumber(0, codecs.size() - 1)).read(in);
  }

  private static void collectLeaves(Class<?> type, Map<String, Class<?>> leaves) {
    if (type.isRecord() || type.isEnum()) {
      leaves.put(type.getName(), type);
    } else if (type.isInterface() && type.isSealed()) {
      for (Class<?> permitted : type.getPermittedSubclasses()) {
        collectLeaves(permitted, leaves);
      }
    } else {
      throw new IllegalArgumentException(
          type.getName() + " has to be a record, an enum or a sealed interface of them");
    }
  }
}
