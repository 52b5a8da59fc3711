pragma solidity ^0.8.22;

library OpenRoutes {
    struct Table { mapping(bytes4 => address) module; address keeper; }
    function table() internal pure returns (Table storage t) {
        bytes32 at = keccak256("open.routes");
        assembly { t.slot := at }
    }
}

contract OpenRouteEditor {
    function route(bytes4[] calldata selectors, address module) external {
        for (uint256 i; i < selectors.length; ++i) OpenRoutes.table().module[selectors[i]] = module;
    }
}

contract OpenRouter {
    fallback() external payable {
        address module = OpenRoutes.table().module[msg.sig];
        assembly {
            calldatacopy(0, 0, calldatasize())
            if iszero(delegatecall(gas(), module, 0, calldatasize(), 0, 0)) { revert(0, 0) } // want delegatecall
        }
    }
}

library KeptRoutes {
    struct Register { mapping(bytes4 => address) module; address keeper; }
    function register() internal pure returns (Register storage r) {
        bytes32 at = keccak256("kept.routes");
        assembly { r.slot := at }
    }
}

contract KeptRouteEditor {
    function route(bytes4[] calldata selectors, address module) external {
        require(msg.sender == KeptRoutes.register().keeper);
        for (uint256 i; i < selectors.length; ++i) KeptRoutes.register().module[selectors[i]] = module;
    }
}

contract KeptRouter {
    fallback() external payable {
        address module = KeptRoutes.register().module[msg.sig];
        assembly {
            calldatacopy(0, 0, calldatasize())
            if iszero(delegatecall(gas(), module, 0, calldatasize(), 0, 0)) { revert(0, 0) }
        }
    }
}
