// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract Front {
    address private immutable logic;

    constructor(address logic_) {
        logic = logic_;
    }

    fallback() external {
        (bool ok, ) = logic.delegatecall(msg.data);
        require(ok);
    }
}
