from django.contrib.admin import apps


class OperatorAdminConfig(apps.AdminConfig):
    default_site = "armybuilder.ops.admin_site.OperatorSite"
