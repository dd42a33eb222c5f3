package dev.firesteel.core.data.serializer;

import dev.firesteel.core.data.serializer.Samples.Cell;
import dev.firesteel.core.data.serializer.Samples.Color;
import dev.firesteel.core.data.serializer.Samples.Holder;
import dev.firesteel.core.data.serializer.Samples.Hooked;
import dev.firesteel.core.data.serializer.Samples.Row;
import dev.firesteel.core.data.serializer.Samples.WideCell;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.commons.lang3.reflect.FieldUtils;
import scala.Tuple2;
import scala.Tuple3;

/** Makes object graphs with sharing and cycles, and prints all that a program could see of one. */
final class RandomGraphs {
  private final Random random;
  private final List<Object> made = new ArrayList<>();

  RandomGraphs(long seed) {
    random = new Random(seed);
  }

  Object next() {
    made.clear();
    return value(random.nextInt(5));
  }

  private Object value(int depth) {
    if (depth == 0 || random.nextInt(5) == 0) {
      return !made.isEmpty() && random.nextInt(4) == 0
          ? made.get(random.nextInt(made.size()))
          : leaf();
    }
    Object value = composite(depth - 1);
    made.add(value);
    return value;
  }

  private Object composite(int depth) {
    return switch (random.nextInt(18)) {
      case 0 -> new Tuple2<>(value(depth), value(depth));
      case 1 -> new Tuple3<>(value(depth), value(depth), value(depth));
      case 2 -> values(depth);
      case 3 -> new LinkedList<>(values(depth));
      case 4 -> values(depth).toArray();
      case 5 -> Arrays.asList(values(depth).toArray());
      case 6 -> values(depth).stream().toList();
      case 7 -> List.of(new Holder(value(depth)));
      case 8 -> fill(new HashMap<>(), depth);
      case 9 -> fill(new LinkedHashMap<>(4, 0.75f, random.nextBoolean()), depth);
      case 10 ->
          fill(
              new TreeMap<>(random.nextInt(4) == 0 ? Comparator.<String>reverseOrder() : null),
              depth);
      case 11 -> new HashSet<>(fill(new HashMap<>(), 0).keySet());
      case 12 ->
          new Row(
              text(),
              number(),
              value(depth),
              random.nextBoolean(),
              (char) number(),
              random.nextFloat(),
              (byte) number(),
              (short) number(),
              (int) number(),
              random.nextGaussian());
      case 13 -> random.nextInt(3) == 0 ? new Hooked(value(depth)) : new Holder(value(depth));
      case 14 -> random.doubles(random.nextInt(80)).toArray();
      default -> cell(depth);
    };
  }

  private Cell cell(int depth) {
    Cell cell = random.nextBoolean() ? new Cell((int) number()) : new WideCell(number());
    if (random.nextInt(3) == 0) {
      made.add(cell);
    }
    cell.left = value(depth);
    cell.right = value(depth);
    return cell;
  }

  private Object leaf() {
    return switch (random.nextInt(12)) {
      case 0 -> null;
      case 1 -> Long.valueOf(number());
      case 2 -> Integer.valueOf((int) number());
      case 3 -> Short.valueOf((short) number());
      case 4 -> Byte.valueOf((byte) number());
      case 5 -> Character.valueOf((char) number());
      case 6 -> Double.valueOf(Double.longBitsToDouble(number()));
      case 7 -> Color.values()[random.nextInt(2)];
      case 8 ->
          new BigDecimal(
              new BigInteger(random.nextInt(130), random).negate(), random.nextInt(9) - 4);
      default -> text();
    };
  }

  private long number() {
    return random.nextLong() >> random.nextInt(64);
  }

  private String text() {
    if (random.nextInt(6) == 0) {
      return "long".repeat(15 + random.nextInt(3));
    }
    char[] characters = new char[random.nextInt(8)];
    int bound = 1 << (7 + random.nextInt(10));
    for (int i = 0; i < characters.length; i++) {
      characters[i] = (char) random.nextInt(bound);
    }
    return new String(characters);
  }

  private List<Object> values(int depth) {
    List<Object> values = new ArrayList<>();
    for (int left = random.nextInt(6); left > 0; left--) {
      values.add(value(depth));
    }
    return values;
  }

  private Map<String, Object> fill(Map<String, Object> map, int depth) {
    values(depth).forEach(value -> map.put(text(), value));
    return map;
  }

  /** Classes, contents, order and sharing. */
  static String describe(Object root) throws ReflectiveOperationException {
    StringBuilder text = new StringBuilder();
    describe(root, new IdentityHashMap<>(), text);
    return text.toString();
  }

  private static void describe(Object value, Map<Object, Integer> seen, StringBuilder text)
      throws ReflectiveOperationException {
    text.append(value == null ? "null" : value.getClass().getName()).append('(');
    if (value == null || value instanceof Comparable) {
      text.append(value);
    } else if (seen.putIfAbsent(value, seen.size()) != null) {
      text.append('#').append(seen.get(value));
    } else {
      for (Object part : partsOf(value)) {
        describe(part, seen, text);
      }
    }
    text.append(')');
  }

  private static List<Object> partsOf(Object value) throws ReflectiveOperationException {
    List<Object> parts = new ArrayList<>();
    if (value instanceof Collection<?> elements) {
      parts.addAll(elements);
    } else if (value instanceof Map<?, ?> map) {
      map.forEach((key, held) -> Collections.addAll(parts, key, held));
    } else if (value.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(value); i++) {
        parts.add(Array.get(value, i));
      }
    } else {
      for (Field field : FieldUtils.getAllFields(value.getClass())) {
        if (!Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          parts.add(field.get(value));
        }
      }
    }
    return parts;
  }
}
