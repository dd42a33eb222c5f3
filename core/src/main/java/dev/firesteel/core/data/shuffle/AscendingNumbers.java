package dev.firesteel.core.data.shuffle;

import java.util.Arrays;

/** Packs ascending numbers as the gaps between them, seven bits to a byte. The first follows -1. */
final class AscendingNumbers {
  private AscendingNumbers() {}

  static byte[] pack(int[] numbers) {
    byte[] bytes = new byte[5 * numbers.length];
    int end = 0;
    for (int i = 0; i < numbers.length; i++) {
      end = putGap(numbers[i] - (i == 0 ? -1 : numbers[i - 1]), bytes, end);
    }
    return Arrays.copyOf(bytes, end);
  }

  static int sizeOfGap(int gap) {
    return (Integer.SIZE + 6 - Integer.numberOfLeadingZeros(gap)) / 7;
  }

  /** Returns where the gap ends. */
  static int putGap(int gap, byte[] bytes, int start) {
    int at = start;
    int rest = gap;
    for (; rest >= 0x80; rest >>>= 7) {
      bytes[at++] = (byte) (rest | 0x80);
    }
    bytes[at] = (byte) rest;
    return at + 1;
  }

  static int[] unpack(byte[] bytes, int start, int end) {
    int[] numbers = new int[end - start];
    int count = 0;
    int number = -1;
    int shift = 0;
    for (int at = start; at < end; at++) {
      number += (bytes[at] & 0x7f) << shift;
      shift += 7;
      if (bytes[at] >= 0) {
        numbers[count++] = number;
        shift = 0;
      }
    }
    return Arrays.copyOf(numbers, count);
  }
}
