package dev.firesteel.core.data.tables;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ShortStringsTest {
  @Test
  void tellsStringsApartExactlyAsEqualsDoes() {
    Random random = new Random(1);
    char[] alphabet = {0, 'a', 'b', 0xFF, 0x100, 0x161};
    ShortStrings table = new ShortStrings();
    Map<String, Integer> expected = new HashMap<>();
    for (int i = 0; i < 200_000; i++) {
      char[] chars = new char[random.nextInt(15)];
      Arrays.fill(chars, alphabet[random.nextInt(4)]);
      for (int changes = random.nextInt(4); changes > 0 && chars.length > 0; changes--) {
        chars[random.nextInt(chars.length)] = alphabet[random.nextInt(alphabet.length)];
      }
      String text = new String(chars);
      if (text.isEmpty() || text.length() > 12 || text.chars().anyMatch(c -> c > 0xFF)) {
        assertThat(table.placeOf(text, expected.size())).isEqualTo(ShortStrings.UNFIT);
      } else {
        assertThat(table.placeOf(text, KeyIndex.ABSENT))
            .isEqualTo(expected.getOrDefault(text, KeyIndex.ABSENT));
        assertThat(table.placeOf(text, expected.size()))
            .isEqualTo(expected.computeIfAbsent(text, added -> expected.size()));
      }
    }
  }
}
