package org.apache.spark.rdd;

import dev.firesteel.core.plan.operations.Collecting;
import dev.firesteel.core.plan.operations.Folds;
import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import java.io.Serializable;
import java.util.concurrent.Callable;
import org.apache.spark.FutureAction;
import org.apache.spark.SimpleFutureAction;
import scala.Function1;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;

/** Actions that return as soon as their first job is submitted. */
public class AsyncRDDActions<T> implements Serializable {
  private static final long serialVersionUID = 1L;
  private final RDD<T> self;

  public AsyncRDDActions(RDD<T> self, ClassTag<T> tag) {
    this.self = self;
  }

  public FutureAction<Long> countAsync() {
    return start(() -> Folds.count(self.dataset()));
  }

  public FutureAction<Seq<T>> collectAsync() {
    return start(() -> ScalaCollections.seq(Collecting.collect(self.dataset())));
  }

  public FutureAction<Seq<T>> takeAsync(int num) {
    return start(() -> ScalaCollections.seq(Collecting.take(self.dataset(), num)));
  }

  public FutureAction<BoxedUnit> foreachAsync(Function1<T, BoxedUnit> f) {
    self.context().clean(f, true);
    return start(
        () -> {
          self.foreach(f);
          return BoxedUnit.UNIT;
        });
  }

  public FutureAction<BoxedUnit> foreachPartitionAsync(Function1<Iterator<T>, BoxedUnit> f) {
    self.context().clean(f, true);
    return start(
        () -> {
          self.foreachPartition(f);
          return BoxedUnit.UNIT;
        });
  }

  private <R> FutureAction<R> start(Callable<R> action) {
    return new SimpleFutureAction<>(self.dataset().lineage().jobs(), action);
  }
}
