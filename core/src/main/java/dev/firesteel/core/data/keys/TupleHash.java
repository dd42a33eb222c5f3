package dev.firesteel.core.data.keys;

import org.jspecify.annotations.Nullable;
import scala.Product;
import scala.Tuple2;
import scala.runtime.Statics;

/** The MurmurHash3 that Scala gives a tuple, over the stable hashes of its elements. */
final class TupleHash {
  private static final int PRODUCT_SEED = 0xcafebabe;
  private static final int PAIR_SEED = seed("Tuple2");

  private TupleHash() {}

  static int ofPair(Tuple2<?, ?> pair) {
    int hash = Statics.mix(PAIR_SEED, ofElement(pair._1()));
    return Statics.finalizeHash(Statics.mix(hash, ofElement(pair._2())), 2);
  }

  static int of(Product tuple) {
    int arity = tuple.productArity();
    int hash = seed(tuple.productPrefix());
    for (int i = 0; i < arity; i++) {
      hash = Statics.mix(hash, ofElement(tuple.productElement(i)));
    }
    return Statics.finalizeHash(hash, arity);
  }

  private static int seed(String name) {
    return Statics.mix(PRODUCT_SEED, name.hashCode());
  }

  /** A tuple's {@code equals} holds 1, 1L and 1.0 to be the same, so they hash alike. */
  private static int ofElement(@Nullable Object element) {
    return element instanceof Number ? Statics.anyHash(element) : Keys.hash(element);
  }
}
