-- @-join
SELECT @_payment, @_amount, @_payer, @_region FROM @_payments JOIN @_accounts ON @_payer = @_account

-- @-joined-sums
SELECT @_region, count(*), sum(@_amount) FROM @_payments JOIN @_accounts ON @_payer = @_account GROUP BY @_region

-- @-sums
SELECT @_payer, count(*), sum(@_amount) FROM @_payments GROUP BY @_payer

-- @-extremes
SELECT @_payer, min(@_amount), max(@_amount) FROM @_payments GROUP BY @_payer

-- @-top
SELECT @_payer, @_payment, @_amount FROM (
  SELECT @_payer, @_payment, @_amount,
    row_number() OVER (PARTITION BY @_payer ORDER BY @_amount DESC, @_payment) AS place
  FROM @_payments) ranked
WHERE place <= 3

-- @-distinct
SELECT @_shop, count(DISTINCT @_payer) FROM @_payments GROUP BY @_shop
