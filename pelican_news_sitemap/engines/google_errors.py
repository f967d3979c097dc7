"""What to do about an error of Google's API. Its message may quote anything, so codes decide."""

from ..web.client import Response
from .calls import field, json_in, when_to_return

WRITE_SCOPE = "https://www.googleapis.com/auth/webmasters"
ADD_USER = "In Search Console, add the account under Settings, Users and permissions, as Full."

# Google spells each in two ways, such as rateLimitExceeded and RATE_LIMIT_EXCEEDED.
_LIMITS = {"ratelimitexceeded", "userratelimitexceeded", "quotaexceeded", "dailylimitexceeded"}
_NARROW_SCOPE = {"insufficientpermissions", "accesstokenscopeinsufficient"}
_API_IS_OFF = {"accessnotconfigured", "servicedisabled"}
_QUOTA_PROJECT = {"userprojectdenied"}


def is_busy(response: Response) -> bool:
    return response.is_busy or _is_over_limit(response)


def advice(response: Response) -> str:
    """Return the cause and the fix, or nothing for an answer that the API never gives."""
    reasons = _reasons(response)
    if _is_over_limit(response):
        return f"The quota is used up. {when_to_return(response)}"
    if response.is_busy:
        return f"The fault is on Google's side. {when_to_return(response)}"
    if response.status == 401:
        return "The token is not valid or has run out. Get a new one."
    if reasons & _NARROW_SCOPE:
        return f"The token's scope is too narrow. Get one for {WRITE_SCOPE}."
    if reasons & _API_IS_OFF:
        return (
            "The API is off. Enable the Search Console API in the account's Cloud project, "
            "which for a user is the quota_project_id of the credentials."
        )
    if reasons & _QUOTA_PROJECT:
        return "The account may not use its quota_project_id. Name a Cloud project that it may."
    if response.status == 403:
        return f"The account may not do this in that property. {ADD_USER}"
    if response.status in (400, 404):
        return "Google does not take that address. Check that it lies in the property."
    return ""


def _is_over_limit(response: Response) -> bool:
    return response.status == 429 or bool(_reasons(response) & _LIMITS)


def _reasons(response: Response) -> set[str]:
    lists = (field(json_in(response), "error", name) for name in ("errors", "details"))
    items = (item for each in lists if isinstance(each, list) for item in each)
    return {str(field(item, "reason")).replace("_", "").lower() for item in items}
