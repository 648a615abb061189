# Loads the tables that EXPORT VAULT … AS postgres makes. Put this file in the data folder's "routes".
# The routes store no position: they ask the outside tables how far those have come.

- beans:
    - name: <ID>-database
      type: org.postgresql.ds.PGSimpleDataSource
      properties:
        url: <URL>
        user: <USERNAME>
        password: <PASSWORD>

# A round. What it has loaded is remembered only if all of it succeeds.
- route:
    id: <ID>
    errorHandler:
      defaultErrorHandler:
        redeliveryPolicy: { logStackTrace: false, logExhaustedMessageHistory: false }
    from:
      uri: timer:<ID>?delay=0&period=1000&includeMetadata=true&bridgeErrorHandler=true
      steps:
        # The first round, and each thousandth, takes nothing on trust.
        - filter:
            simple: "${exchangeProperty.CamelTimerCounter} regex '1|.*000'"
            steps:
              - removeVariable: global:<ID>-seen
              - removeVariable: global:<ID>-loaded
        - setBody: { constant: <NEWS> }
        - to: serai:query
        - setVariable: { name: news, simple: "${body[0][news]}" }
        - filter:
            simple: "${variable.news} == ${variable.global:<ID>-seen}"
            steps:
              - stop: {}
        - setVariable: { name: before, variable: "global:<ID>-loaded" }
        - removeVariable: global:<ID>-seen
        - removeVariable: global:<ID>-loaded
        # One snapshot gives each table's size, and the time up to which this round loads.
        - setHeader: { name: CamelSeraiParameters, constant: "-infinity" }
        - filter:
            simple: "${variable.before} != null"
            steps:
              - setHeader: { name: CamelSeraiParameters, simple: "${variable.before[0][until]}" }
        - setBody: { constant: <CENSUS> }
        - to: serai:query
        - setVariable: { name: now, simple: "${body}" }
        - filter:
            simple: "${variable.now[0][is_same_model]} != true"
            steps:
              - throwException:
                  exceptionType: java.lang.IllegalStateException
                  message: The vault's model has changed. Make the outside tables and the routes anew.
        # Hubs, then links, then satellites.
<TABLES>
        - setVariable: { name: "global:<ID>-loaded", variable: now }
        - setVariable: { name: "global:<ID>-seen", variable: news }

# One table: the rows after its last one or, if it is short even then, all that it lacks.
- route:
    id: <ID>-table
    errorHandler:
      noErrorHandler: {}
    from:
      uri: direct:<ID>-table
      steps:
        - setVariable: { name: wanted, simple: "${variable.now[${variable.table}][size]}" }
        - choice:
            when:
              - simple: "${variable.before} == null"
                steps:
                  - to: direct:<ID>-count
            otherwise:
              steps:
                - setVariable: { name: held, simple: "${variable.before[${variable.table}][size]}" }
        - filter:
            simple: "${variable.before} == null || ${variable.held} != ${variable.wanted}"
            steps:
              - setHeader:
                  name: CamelSqlQuery
                  simple: >-
                    SELECT coalesce(max(at), '-infinity')::text AS at, coalesce(max(key), '-') AS key
                    FROM (SELECT load_ts, ${variable.outside_key} FROM ${variable.outside}
                    ORDER BY 1 DESC, 2 DESC LIMIT 1) latest(at, key)
              - to: sql:last?dataSource=#<ID>-database&outputType=SelectOne
              - setVariable: { name: at, simple: "${body[at]}" }
              - setVariable: { name: key, simple: "${body[key]}" }
              - to: direct:<ID>-pages
        - filter:
            simple: "${variable.held} != ${variable.wanted}"
            steps:
              - setVariable: { name: at, constant: "-infinity" }
              - to: direct:<ID>-pages
              - to: direct:<ID>-count
        - filter:
            simple: "${variable.held} != ${variable.wanted}"
            steps:
              - throwException:
                  exceptionType: java.lang.IllegalStateException
                  message: "Table ${variable.inside} has ${variable.held} rows outside, and ${variable.wanted} in the vault."

- route:
    id: <ID>-count
    errorHandler:
      noErrorHandler: {}
    from:
      uri: direct:<ID>-count
      steps:
        - setHeader: { name: CamelSqlQuery, simple: "SELECT count(*) FROM ${variable.outside}" }
        - to: sql:count?dataSource=#<ID>-database&outputType=SelectOne
        - setVariable: { name: held, simple: "${body}" }

# Rows go in the order of their time and hash key, as text. A page is one statement, and adds nothing if it comes again.
- route:
    id: <ID>-pages
    errorHandler:
      noErrorHandler: {}
    from:
      uri: direct:<ID>-pages
      steps:
        - loop:
            doWhile: true
            simple: "${variable.at} != null"
            steps:
              - setHeader:
                  name: CamelSeraiParameters
                  simple: "${list(${variable.at},${variable.key},${variable.now[0][until]})}"
              - setBody:
                  simple: >-
                    SELECT json_agg(cells)::text AS page,
                    CASE WHEN count(*) >= <ROWS> THEN max(at)::text END AS at,
                    (array_agg(key ORDER BY at DESC, key DESC))[1] AS key,
                    $1::timestamptz = '-infinity' OR EXISTS (
                    SELECT FROM ${variable.inside} WHERE load_ts = $1 AND ${variable.inside_key} = $2) AS is_ours
                    FROM (SELECT load_ts AS at, ${variable.inside_key} AS key, ARRAY[${variable.cells}] AS cells
                    FROM ${variable.inside}
                    WHERE load_ts BETWEEN $1 AND $3 AND (load_ts > $1 OR ${variable.inside_key} > $2)
                    ORDER BY 1, 2 FETCH FIRST <ROWS> ROWS WITH TIES) page
              - to: serai:query
              - setBody: { simple: "${body[0]}" }
              - filter:
                  simple: "${body[is_ours]} != true"
                  steps:
                    - throwException:
                        exceptionType: java.lang.IllegalStateException
                        message: "Table ${variable.inside} has a row outside that is not of this vault. Empty the outside tables."
              - setVariable: { name: at, simple: "${body[at]}" }
              - setVariable: { name: key, simple: "${body[key]}" }
              - filter:
                  simple: "${body[page]} != null"
                  steps:
                    - setHeader: { name: CamelSqlQuery, variable: write }
                    - to: sql:write?dataSource=#<ID>-database
                    - setVariable: { name: held, simple: "${sum(${variable.held},${header.CamelSqlUpdateCount})}" }
