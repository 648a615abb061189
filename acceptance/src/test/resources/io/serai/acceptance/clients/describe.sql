\d
\dt
\dt *."Mixed"*
\dt nothing
\dv
\dm
\di
\di total*
\dn "Odd"*
\d customer
\d line
\d rich
\d total
\d line_pkey
\d customer_name_credit_idx
\d "Odd Schema".*
\d+ customer
\d+ line
\d+ total_by_name
\dt+ nothing
\dv+
\d missing
\df
\df pg_catalog.abs
\da
\dT
\dp
\ds
\dE
\dconfig datestyle
SET search_path = "Odd Schema";
\d
\d public.total
