// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IToken {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// One function deposits or withdraws, by the sign of its argument. A negative sum turns into a huge balance.
contract CollateralDesk {
    IToken public immutable token;
    mapping(address => uint256) public collateral;
    mapping(address => mapping(uint256 => uint256)) public marginOf;

    constructor(IToken token_) {
        token = token_;
    }

    function change(int256 delta) external {
        collateral[msg.sender] = uint256(int256(collateral[msg.sender]) + delta); // want integer-overflow
        _settle(delta);
    }

    function changeMargin(uint256 market, int256 delta) external {
        int256 next = int256(marginOf[msg.sender][market]) + delta;
        _settle(delta);
        marginOf[msg.sender][market] = uint256(next); // want integer-overflow
    }

    function changeInPlace(int256 delta) external {
        if (delta < 0) {
            require(token.transfer(msg.sender, uint256(-delta)), "payout");
        } else {
            require(token.transferFrom(msg.sender, address(this), uint256(delta)), "payment");
        }
        collateral[msg.sender] = uint256(delta + int256(collateral[msg.sender])); // want integer-overflow
    }

    function changeChecked(int256 delta) external {
        int256 next = int256(collateral[msg.sender]) + delta;
        require(next >= 0, "too little");
        collateral[msg.sender] = uint256(next);
        _settle(delta);
    }

    function changeBySign(int256 delta) external {
        if (delta < 0) {
            collateral[msg.sender] -= uint256(-delta);
        } else {
            collateral[msg.sender] += uint256(delta);
        }
        _settle(delta);
    }

    function _settle(int256 delta) private {
        if (delta > 0) {
            require(token.transferFrom(msg.sender, address(this), uint256(delta)), "payment");
        } else {
            require(token.transfer(msg.sender, uint256(-delta)), "payout");
        }
    }
}
