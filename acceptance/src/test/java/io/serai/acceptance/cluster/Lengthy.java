package io.serai.acceptance.cluster;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A case that restarts too many processes for every build. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(named = "serai.long", matches = "true")
@interface Lengthy {}
