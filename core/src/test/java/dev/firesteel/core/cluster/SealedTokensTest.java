package dev.firesteel.core.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class SealedTokensTest {
  private static final byte[] TOKENS = "swordfish".getBytes(ISO_8859_1);

  @Test
  void onlyTheApplicationsSecretOpensThem() {
    SealedTokens sealed = SealedTokens.of(TOKENS, "ours");

    assertThat(new String(sealed.content(), ISO_8859_1)).doesNotContain("swordfish");
    assertThat(sealed.open("ours")).isEqualTo(TOKENS);
    assertThatThrownBy(() -> sealed.open("theirs")).isInstanceOf(IllegalStateException.class);
    assertThat(SealedTokens.of(TOKENS, "ours").nonce()).isNotEqualTo(sealed.nonce());
  }
}
