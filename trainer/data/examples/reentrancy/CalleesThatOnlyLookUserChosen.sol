// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IPool {
    function poke(uint256 amount) external;
}

interface IFactory {
    function poolOf(address token) external view returns (address);
}

contract PoolPositions {
    IFactory private immutable factory;
    mapping(address => uint256) public liquidity;

    constructor(IFactory factory_) {
        factory = factory_;
    }

    function add() external payable {
        liquidity[msg.sender] += msg.value;
    }

    function leaveByFactory(address token) external {
        uint256 amount = liquidity[msg.sender];
        IPool(factory.poolOf(token)).poke(amount); // want reentrancy note
        liquidity[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }

    function leaveByHash(address token) external {
        uint256 amount = liquidity[msg.sender];
        IPool(address(uint160(uint256(keccak256(abi.encode(factory, token)))))).poke(amount); // want reentrancy note
        liquidity[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }

    function leaveByAnyPool(IPool pool) external {
        uint256 amount = liquidity[msg.sender];
        pool.poke(amount); // want reentrancy
        liquidity[msg.sender] = 0;
        payable(msg.sender).transfer(amount);
    }

    function leaveByCallback(function(uint256) external payable payee) external {
        payee{value: liquidity[msg.sender]}(0); // want reentrancy
        liquidity[msg.sender] = 0;
    }
}
