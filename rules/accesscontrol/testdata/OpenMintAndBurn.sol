pragma solidity ^0.8.20;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";

contract Harvest is ERC20, Ownable {
    constructor() ERC20("Harvest", "HVT") Ownable(msg.sender) { _mint(msg.sender, 1e24); }

    function reward(address farmer, uint256 amount) external { _mint(farmer, amount); } // want access-control
    function slash(address farmer, uint256 amount) external { _burn(farmer, amount); } // want access-control

    function grant(address farmer, uint256 amount) external onlyOwner { _mint(farmer, amount); }
    function compost(uint256 amount) external { _burn(msg.sender, amount); }
    function compostFor(address farmer, uint256 amount) external {
        _spendAllowance(farmer, msg.sender, amount);
        _burn(farmer, amount);
    }
}
